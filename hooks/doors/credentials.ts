import type { SimpleCommand, Word } from '../../lib/shell/command.ts';
import { fullText } from '../../lib/shell/words.ts';
import { holdsCredential } from '../../lib/text/mask.ts';
import { readArguments, textsOf } from './arguments.ts';
import { type Door, refuse } from './door.ts';
import { type Outgoing, outgoingOf } from './outgoing.ts';
import { requestOf } from './request.ts';

/** The word that says what a name holds comes last: `TOKEN_URL` is an address. */
const SECRET_NAME =
  /(?:TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS|_PASS|_PAT|(?:API|ACCESS|PRIVATE|SECRET|SIGNING|DEPLOY|SSH)_?KEY(?:_BASE)?)$/i;
/** Tokens that mark a place in a list or tell one request from another, and open nothing. */
const OPENS_NOTHING =
  /(?:page|paging|pagination|next|prev|cursor|continuation|continue|sync|start|starting|resume|delta|skip|client|idempotency|csrf|xsrf|max)[_-]?token/gi;
const PLACEHOLDER =
  /(?<=[=: "'])(?:(?:test|demo|sample|dummy|fake|example|invalid|wrong|bad|placeholder|changeme|redacted|your)(?:[_-][a-z_-]+)?|x{3,}|true|false)(?=$|["'&\s@])/gi;
const SECRET_FILES = [
  /(?:^|\/)\.env(?:rc|\*)?(?:\.(?!example|sample|template|dist|defaults|schema)[\w*]+)*$/,
  /(?:^|\/)(?:\.netrc|\.npmrc|\.pypirc|\.pgpass|\.git-credentials|credentials\.json|service-account[\w-]*\.json)$/,
  /(?:^|\/)id_(?:rsa|dsa|ecdsa|ed25519)[\w*-]*$/,
  /(?:^|\/)\.(?:ssh|aws|gnupg|kube)(?:\/\*?|\/credentials|\/id_\*)?$/,
  /(?:^|\/)(?:gh\/hosts\.yml|\.kube\/config|\.docker\/config\.json)$/,
  /(?:(?<!pub|public[_-]?)key\.pem|private[\w-]*\.pem|(?<!public)\.(?:key|p12|pfx))$/,
];
/** Commands whose output is a credential. */
const PRINTS_CREDENTIAL =
  /^(?:(?:env|printenv|set|export(?: -p)?)$|gh auth token|gcloud auth .*print-\w+-token|az account get-access-token|aws (?:configure (?:export-credentials|get \S*(?:secret|token))|ecr get-login-password)|op read|security find-\w+-password)/;
/** `https://me:$TOKEN@host` logs in, as a header does. */
const LOGIN_IN_ADDRESS = /(?<=:\/\/)[^/@\s]+@/g;
/** The shell expands nothing in a here-document whose delimiter is quoted. */
const LITERAL_DOCUMENT = /<<-? ?(["'])(\w+)\1[\s\S]*?\n\s*\2\b/g;

const isSecretName = (name: string) => SECRET_NAME.test(name.replace(OPENS_NOTHING, '')) && name !== 'token';
const isSecretFile = (path: string) => SECRET_FILES.some((pattern) => pattern.test(path));
const namesSecret = (text: string) =>
  [...text.replace(LITERAL_DOCUMENT, '').matchAll(/(?<!\\)\$(?:\{|env:)?(\w+)/g)].some(([, name = '']) =>
    isSecretName(name),
  );
/** A variable inside `$(...)` belongs to the command there, which is judged by what it prints. */
const expandsSecret = ({ text, dynamic, assigned = '' }: Word) =>
  dynamic && namesSecret(`${text} ${assigned}`.replace(/\$\([^()]*\)/g, '').replace(LOGIN_IN_ADDRESS, ''));
const readsSecret = ({ input, text, reads }: SimpleCommand) =>
  reads.some(isSecretFile) || (!/(?<!<)<<-? ?["'\\]|<<< ?'/.test(text) && namesSecret(input));

function printsSecret(command: SimpleCommand): boolean {
  const { program, args } = command;
  const texts = textsOf(args);
  if (PRINTS_CREDENTIAL.test([program, ...texts].join(' ')) || readsSecret(command)) return true;
  if (program === 'printenv') return texts.some(isSecretName);
  // What a client prints is the answer, and these print only facts about a file.
  if (outgoingOf(command) || /^(?:ls|wc|stat|test|\w+sum)$/.test(program)) return false;
  if (/^(?:echo|printf)$/.test(program)) return args.some(expandsSecret);
  const { operands } = readArguments(args, '--exclude');
  // One named setting that is no secret may be picked out of a file of them.
  const setting = program === 'grep' && /^\^?(\w+)=?$/.exec(operands[0]?.text ?? '')?.[1];
  if (setting && !/KEY/.test(setting) && !isSecretName(setting)) return false;
  return args.some(expandsSecret) || textsOf(operands).some(isSecretFile);
}

function spellsCredential(command: SimpleCommand, { prose }: Outgoing): boolean {
  const { args, input, env = {} } = command;
  const settings = Object.entries(env).map(([name, { text }]) => `${name}=${text}`);
  const typed = ` ${[...textsOf(args), input].join(' ')}`;
  // Only an HTTP client takes `-u name:password`. To others, such as `docker run`, it is a user and a group.
  const line = requestOf(command) ? typed : typed.replace(/\s(?:-u|--user)\b/g, ' ');
  return [...settings, ...(prose ? line.split(/[\s=:"'`]+/) : [line])].some((text) =>
    holdsCredential(text.replace(OPENS_NOTHING, 'mark').replace(PLACEHOLDER, '<none>')),
  );
}

/** The commands whose output goes out with this one: those before it in its pipeline, and those in its words. */
function feeding({ piped }: SimpleCommand, data: Word[], earlier: SimpleCommand[]): SimpleCommand[] {
  const start = earlier.findLastIndex((each) => !each.piped && !each.captured);
  const isSubstituted = (each: SimpleCommand) =>
    each.captured && data.some((word) => word.dynamic && fullText(word).includes(each.text));
  return [...(piped ? earlier.slice(Math.max(0, start)) : []), ...earlier.filter(isSubstituted)];
}

export const credentials: Door = (command, { earlier }) => {
  const outgoing = outgoingOf(command);
  if (!outgoing) return undefined;
  if (spellsCredential(command, outgoing))
    return refuse(
      "This command spells out a credential, which then stays in logs and transcripts. Use the tool's own login, or a variable in a header.",
    );
  const { data, files, logsIn } = outgoing;
  if (logsIn) return undefined;
  // `$(< file)` runs no command.
  const slurped = data.flatMap(({ text, dynamic }) => (dynamic && /\$\(< ?([^)]+)\)/.exec(text)?.[1]) || []);
  const leaks =
    data.some(expandsSecret) ||
    [...files, ...slurped].some(isSecretFile) ||
    readsSecret(command) ||
    feeding(command, data, earlier).some(printsSecret);
  return leaks
    ? refuse('This sends a credential as data or in an address. Leave it out. To log in, pass a variable in a header.')
    : undefined;
};
