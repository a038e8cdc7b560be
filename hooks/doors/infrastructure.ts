import type { SimpleCommand, Word } from '../../shell/command.ts';
import type { Door } from './door.ts';

const TERRAFORM = /^(?:apply|destroy|import|taint|force-unlock|rm|mv|push)$/;
const KUBERNETES =
  /^(?:apply|create|delete|replace|patch|edit|scale|drain|cordon|set|restart|undo|label|annotate|taint|expose|run|autoscale)$/;
const CLOUD =
  /^(?:create|delete|deploy|destroy|update|remove|terminate|modify|put|attach|detach|stop|reboot|restart|rm|rb|run-instances)(?:-|$)/;

/** For each program, the words with which it changes something that is live. */
export const CHANGES = new Map<string, RegExp>(
  Object.entries({
    terraform: TERRAFORM,
    tofu: TERRAFORM,
    terragrunt: TERRAFORM,
    pulumi: /^(?:up|update|destroy|import)$/,
    cdk: /^(?:deploy|destroy|bootstrap)$/,
    kubectl: KUBERNETES,
    oc: KUBERNETES,
    helm: /^(?:install|upgrade|uninstall|delete|rollback)$/,
    aws: CLOUD,
    gcloud: CLOUD,
    az: CLOUD,
    fly: CLOUD,
    flyctl: CLOUD,
  }),
);

const HARMLESS = /^(?:--help|-h|-help|help|--dry-?run(?:=(?:client|server|true))?|can-i)$/;

/** After one of these, a changing word is only a name, or the change stays on this machine. */
const READS =
  /^(?:plan|get|describe|list|ls|show|tail|diff|explain|template|plugin|components|configure|update-kubeconfig)$|^(?:get|describe|list)-/;
const KUBERNETES_READS = /^(?:logs|config)$/;

/** The word with which a command changes something, unless one that only reads comes first. */
function changingWord({ program, args }: SimpleCommand, changes: RegExp): Word | undefined {
  for (const [at, word] of args.entries()) {
    const { text } = word;
    const isFlagValue = /^-[^=]*$/.test(args[at - 1]?.text ?? '');
    if (!isFlagValue && (READS.test(text) || (changes === KUBERNETES && KUBERNETES_READS.test(text)))) return undefined;
    // For these two, `deploy` in first place is the name of a service.
    if (at === 0 && text === 'deploy' && /^(?:aws|gcloud)$/.test(program)) continue;
    const uploads = /^(?:cp|sync|mv)$/.test(text) && args.slice(at + 2).some((each) => each.text.startsWith('s3://'));
    if (uploads || changes.test(text)) return word;
  }
  return args[0]?.dynamic ? args[0] : undefined;
}

export const infrastructure: Door = (command) => {
  const { program, args } = command;
  const changes = CHANGES.get(program);
  if (!changes || args.some(({ text }) => HARMLESS.test(text))) return undefined;
  const verb = changingWord(command, changes);
  return (
    verb && {
      answer: 'ask',
      reason: `\`${program} ${verb.text}\` changes live infrastructure. A plan or a dry run needs no approval.`,
    }
  );
};
