import type { SimpleCommand } from '../../shell/command.ts';
import { mask } from '../../text/mask.ts';
import { words } from '../../text/words.ts';
import { type Door, refuse } from './door.ts';
import { gitCall } from './git.ts';

const NETWORK = words('curl wget http https xh nc ncat netcat socat telnet ftp sftp ssh scp rsync');
const SECRET_VARIABLE = /\$\{?\w{0,40}(?:TOKEN|SECRET|PASSWORD|API_?KEY|ACCESS_KEY|PRIVATE_KEY)|\$\(gh auth token/;
const SECRET_FILE =
  /(?:^|[/@=< ])(?:\.env(?!\.(?:example|sample|template))(?:\.\w+)?|\.netrc|\.npmrc|\.git-credentials|id_(?:rsa|ecdsa|ed25519)|\.aws\/credentials|gh\/hosts\.yml)(?:$|[) ])/;
/** After these, a secret or its file is what logs in, and not what is sent. */
const LOGS_IN = /^(?:-[a-zA-Z]*[Hu]|-[ie]|--(?:header|user|password|oauth2-bearer|auth|key|netrc-file|exclude))$/;
const CARRIES_LOGIN = /^(?:--(?:header|user|password|exclude)=|(?:-H)?[\w-]+:(?!\/\/))/;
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

const printsSecrets = ({ program, args }: SimpleCommand) =>
  (/^(?:env|printenv)$/.test(program) && args.length === 0) ||
  (program === 'gh' && args[0]?.text === 'auth' && args[1]?.text === 'token') ||
  args.some(({ text, dynamic }) => SECRET_FILE.test(text) || (dynamic && SECRET_VARIABLE.test(text)));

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

  const sent = args.filter(({ text }, at) => !LOGS_IN.test(args[at - 1]?.text ?? '') && !CARRIES_LOGIN.test(text));
  const feeding = piped
    ? earlier.slice(
        Math.max(
          0,
          earlier.findLastIndex((each) => !each.piped),
        ),
      )
    : [];
  const leaks =
    sent.some(
      ({ text, dynamic }) =>
        (!(prose && /\s/.test(text)) && SECRET_FILE.test(text)) || (dynamic && SECRET_VARIABLE.test(text)),
    ) ||
    reads.some((path) => SECRET_FILE.test(path)) ||
    feeding.some(printsSecrets);
  return leaks
    ? refuse('This sends a credential as data or in an address. Leave it out. To log in, pass a variable in a header.')
    : undefined;
};
