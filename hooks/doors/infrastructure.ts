import { type Arguments, readArguments, textsOf } from './arguments.ts';
import { type Door, rowOf } from './door.ts';
import { TOOLS } from './infrastructure-tools.ts';

/** Flags that make a command only say what it would do. */
const ONLY_SHOWS =
  /^(?:--?help|-h|--dry-?run(?:=(?:client|server|true))?|--local(?:=true)?|--preview(?:-only)?|--list|--show-template|--what-if|--validate-only|--build-only|--no-execute(?:-changeset)?|--generate-cli-skeleton(?:=.*)?)$/;
const ONLY_READS = /^(?:get|describe|list|ls|logs|plan|show|status|diff)(?:-|$)/;
/** Clusters and emulators that run on this machine. */
const LOCAL_CONTEXT = /^(?:kind-.+|k3d-.+|minikube|docker-desktop|rancher-desktop|orbstack|colima)$/;
const LOCAL_ENDPOINT = /^\w+:\/\/(?:localhost|127\.0\.0\.1|localstack)[:/]/;

const staysHere = ({ value }: Arguments) =>
  LOCAL_CONTEXT.test(value('--context', '--kube-context')?.text ?? '') ||
  LOCAL_ENDPOINT.test(value('--endpoint-url')?.text ?? '');

export const infrastructure: Door = ({ program, args }) => {
  const tool = rowOf(TOOLS, program);
  if (!tool) return undefined;
  const texts = textsOf(args);
  // What follows `--` belongs to another program.
  const own = texts.includes('--') ? texts.slice(0, texts.indexOf('--')) : texts;
  if (own.some((text) => ONLY_SHOWS.test(text)) || (program === 'aws' && own.at(-1) === 'help')) return undefined;
  // Terraform's `-chdir=x` is one flag, and no bundle of letters.
  const read = readArguments(
    args.filter(({ text }) => !/^-[a-z-]{3,}=/.test(text) || text.startsWith('--')),
    tool.valued,
  );
  const [first] = read.operands;
  // A variable in first place holds flags if a verb that only reads comes after it, and may else be any verb.
  if (first?.dynamic && textsOf(read.operands.slice(1, 3)).some((text) => ONLY_READS.test(text))) return undefined;
  const verb = first?.dynamic ? first.text : tool.changes.exec(textsOf(read.operands).join(' '))?.[0];
  if (!verb || staysHere(read)) return undefined;
  return {
    answer: 'ask',
    reason: `\`${program} ${verb}\` changes live infrastructure. A plan or a dry run needs no approval.`,
  };
};
