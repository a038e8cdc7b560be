import type { SimpleCommand, Word } from '../../shell/command.ts';
import { mask } from '../../text/mask.ts';
import { words } from '../../text/words.ts';
import { type Door, refuse } from './door.ts';
import { gitCall } from './git.ts';

const NETWORK = words('curl wget http https xh nc ncat netcat socat telnet ftp sftp ssh scp rsync');
const SECRET_VARIABLE =
  /\$\{?\w{0,40}(?:(?<!PAGE_|NEXT_|CURSOR_)TOKEN(?!S|IZ)|SECRET|PASSWORD|API_?KEY|ACCESS_KEY|PRIVATE_KEY)/;
/** The shell expands nothing in a here-document whose delimiter is quoted. */
const LITERAL_DOCUMENT = /<<-? ?(["'])(\w+)\1[\s\S]*?\n\s*\2\b/g;
const SECRET_FILE =
  /(?:^|[/@=< ])(?:\.env(?!\.(?:example|sample|template))(?:\.\w+)?|\.netrc|\.npmrc|\.git-credentials|id_(?:rsa|ecdsa|ed25519)|\.ssh\/?|\.aws(?:\/credentials|\/)?|gh\/hosts\.yml)(?:$|[) ])/;
/** After these, a secret or its file is what logs in, and not what is sent. */
const LOGS_IN = /^(?:-[a-zA-Z]*[Hu]|-[ie]|--(?:header|user|password|oauth2-bearer|auth|key|netrc-file|exclude))$/;
const CARRIES_LOGIN = /^(?:--(?:header|user|password|exclude)=|(?:-H)?[\w-]+:(?!\/\/))/;
/** After these comes what is sent, even if it looks like a header. */
const DATA = /^(?:-[dF]|--(?:data(?:-\w+)?|json|form|body))$/;
const LOOPBACK = /^(?:\w+:\/\/)?(?:[^/@]*@)?(?:localhost|127\.0\.0\.1|\[::1\])(?:[:/]|$)/;

function usesNetwork(command: SimpleCommand): boolean {
  if (command.program === 'gh') return /^(?:api|gist|issue|pr|release)$/.test(command.args[0]?.text ?? '');
  if (!NETWORK.has(command.program))
    return /^(?:clone|fetch|pull|push|remote|ls-remote)$/.test(gitCall(command)?.verb ?? '');
  const texts = command.args.map(({ text }) => text);
  return (
    !texts.some((text) => LOOPBACK.test(text)) || texts.some((text) => /^\w+:\/\//.test(text) && !LOOPBACK.test(text))
  );
}

const expandsSecret = ({ text, dynamic }: Word) => dynamic && SECRET_VARIABLE.test(text.replace(LITERAL_DOCUMENT, ''));

const printsSecrets = ({ program, args }: SimpleCommand) =>
  (/^(?:env|printenv)$/.test(program) && args.length === 0) ||
  (program === 'printenv' && args.some(({ text }) => SECRET_VARIABLE.test(`$${text}`))) ||
  (program === 'gh' && args[0]?.text === 'auth' && args[1]?.text === 'token') ||
  args.some((arg) => SECRET_FILE.test(arg.text) || expandsSecret(arg));

/** Whether the word after `flag` can name a file that goes out, and is no address, download, prose or remote command. */
function canUpload({ program, args }: SimpleCommand, flag: string, text: string): boolean {
  if (program === 'ssh' || /^https?:\/\/\S*$/.test(text)) return false;
  if (/^(?:scp|rsync)$/.test(program)) return !/^[^/\s]+:/.test(text);
  if (/^(?:curl|wget)$/.test(program)) return !/^(?:-[a-zA-Z]*[oO]|--output(?:-document)?)$/.test(flag);
  if (program !== 'gh' || args[0]?.text === 'api') return true;
  return (
    !/\s/.test(text) &&
    (/^(?:gist|release)$/.test(args[0]?.text ?? '') || /^(?:-F|--body-file)/.test(text.startsWith('-') ? text : flag))
  );
}

export const credentials: Door = (command, { earlier }) => {
  if (!usesNetwork(command)) return undefined;
  const { args, input, reads, piped, program } = command;
  // Prose that gh posts may well speak of a password, so there only a whole word that is a credential counts.
  const prose = program === 'gh' && args[0]?.text !== 'api';
  const typed = ` ${[...args.map(({ text }) => text), input].join(' ')}`.replace(/(?:page|next|cursor)_?token=/gi, '');
  if ((prose ? typed.split(/[\s=:"'`]+/) : [typed]).some((text) => mask(text) !== text))
    return refuse(
      "This command spells out a credential, which then stays in logs and transcripts. Use the tool's own login, or a variable in a header.",
    );

  const sent = args
    .map((arg, at) => ({ ...arg, flag: args[at - 1]?.text ?? '' }))
    .filter(({ text, flag }) => DATA.test(flag) || !(LOGS_IN.test(flag) || CARRIES_LOGIN.test(text)));
  const substituted = earlier.filter(
    (each) => each.captured && sent.some(({ text, dynamic }) => dynamic && text.includes(each.text)),
  );
  const feeding = piped
    ? earlier.slice(
        Math.max(
          0,
          earlier.findLastIndex((each) => !each.piped),
        ),
      )
    : [];
  const leaks =
    sent.some((arg) => expandsSecret(arg) || (SECRET_FILE.test(arg.text) && canUpload(command, arg.flag, arg.text))) ||
    reads.some((path) => SECRET_FILE.test(path)) ||
    [...feeding, ...substituted].some(printsSecrets);
  return leaks
    ? refuse('This sends a credential as data or in an address. Leave it out. To log in, pass a variable in a header.')
    : undefined;
};
