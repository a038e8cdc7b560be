import type { SimpleCommand, Word } from '../../lib/shell/command.ts';
import { isShell, programName, unwrap } from '../../lib/shell/wrappers.ts';
import { words } from '../../lib/text/words.ts';

/** After these come flags, then a container or a service, and then the command. */
const ENTRIES = /^(?:(?:docker|podman)(?: container)? exec|(?:docker|podman)[ -]compose (?:exec|run))$/;
const OPENING = words('compose container exec run');
const VALUED = words(`-e --env --env-file --env-from-file -u --user -w --workdir -f --file -p --project-name --publish
  --project-directory --profile -v --volume --name -l --label --index --pull --cap-add --cap-drop --detach-keys
  --context -H --host`);

/** The words behind the container's name, where the command line enters one. */
function behindContainer(program: string, args: Word[]): Word[] | undefined {
  const entry = [program];
  for (let at = 0; at < args.length; at++) {
    const text = args[at]?.text ?? '';
    // With another entry point, the words behind the service are only its arguments.
    if (text.startsWith('--entrypoint')) return undefined;
    if (VALUED.has(text)) at++;
    else if (text.startsWith('-')) continue;
    else if (ENTRIES.test(entry.join(' '))) return args.slice(at + 1);
    else if (OPENING.has(text)) entry.push(text);
    else return undefined;
  }
  return undefined;
}

/** `docker exec box reel dev` is `reel dev`. The doors judge such a command in their own way, so the shell's parser keeps it. */
export function outOfContainer(command: SimpleCommand): SimpleCommand {
  if (!/^(?:docker|podman)/.test(command.program)) return command;
  const inner = unwrap(behindContainer(command.program, command.args) ?? []);
  const [name, ...args] = inner.words;
  if (!name || inner.script || name.text.startsWith('-')) return command;
  const program = programName(name.text);
  return isShell(program) ? command : { ...command, program, name, args };
}
