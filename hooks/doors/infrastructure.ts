import type { Door } from './door.ts';

const TERRAFORM = /^(?:apply|destroy|import|taint|force-unlock|rm|mv|push)$/;
const KUBERNETES = /^(?:apply|create|delete|replace|patch|edit|scale|drain|cordon|set|restart|undo)$/;
const CLOUD =
  /^(?:create|delete|deploy|destroy|update|remove|terminate|modify|put|attach|detach|rm|rb|run-instances)(?:-|$)/;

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

export const infrastructure: Door = ({ program, args }) => {
  const changes = CHANGES.get(program);
  if (!changes || args.some(({ text }) => HARMLESS.test(text))) return undefined;
  const verb = args.find(({ text }) => changes.test(text)) ?? (args[0]?.dynamic ? args[0] : undefined);
  return (
    verb && {
      answer: 'ask',
      reason: `\`${program} ${verb.text}\` changes live infrastructure. A plan or a dry run needs no approval.`,
    }
  );
};
