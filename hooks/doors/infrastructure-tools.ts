// For each tool, the verbs with which it changes something that is live. A verb is matched at the start of the
// operands, so the same word as the name of a pod or a bucket means nothing.

export interface Tool {
  /** Fits the start of the operands, joined by spaces, of a command that changes something. */
  changes: RegExp;
  /** Flags that take a value and may come before the verb. */
  valued?: string;
}

const verbs = (list: string) => new RegExp(`^(?:${list.trim().split(/,\s+/).join('|')})(?= |$)`);

const TERRAFORM: Tool = {
  changes: verbs(`(?:run-all |run |stack run |stacks )?(?:apply|destroy|import|taint|untaint|force-unlock|refresh),
    apply-all, destroy-all, state (?:rm|mv|push|replace-provider), workspace delete`),
  valued: '--terragrunt-working-dir --working-dir --terragrunt-config --config',
};
const KUBECTL: Tool = {
  changes: verbs(`apply(?! view-last-applied), create(?! token), delete, replace, patch, edit, scale, autoscale, drain,
    cordon, uncordon, taint, set, label, annotate, expose, run, rollout (?:restart|undo|pause|resume|latest),
    certificate (?:approve|deny), auth reconcile, new-app, new-project, start-build, adm (?!top|inspect)\\S+`),
  valued: `-n --namespace --context --kubeconfig --cluster --user -s --server --token --as --as-group -v -f --filename
    -k -l --selector -o --output --request-timeout`,
};
const CDK: Tool = {
  changes: verbs('deploy, destroy, bootstrap, import, rollback, watch, gc, apply'),
  valued: '-a --app -c --context --profile -r --role-arn -o --output',
};
const FLY: Tool = {
  changes:
    verbs(`deploy, launch, destroy, restart, regions set, scale (?!show)\\S+, secrets (?!list)\\S+, ips (?:allocate|release)\\S*,
    (?!auth|version|agent|config|help|logs|ssh|status|settings)\\S+ (?:create|destroy|delete|remove|rm|add|update|restart|stop|start|suspend|kill|run|clone|move|extend|fork|attach|detach|failover|import)`),
  valued: '-a --app -c --config -t --access-token -o --org',
};

/** AWS has thousands of operations that change something, and few words for those that do not. */
const AWS_READS = `(?:batch-|admin-)?(?:get|describe|list|ls|head|lookup|search|query|scan|filter|select|wait|validate|check|test|simulate|estimate|preview|generate|detect|download|receive|tail|presign|sign|help|encrypt|decrypt|verify|invoke|converse|login|package|wizard)(?:-| |$)`;
const AWS_HARMLESS = `(?:start|stop)-(?:query|live-tail|session)|execute-command|update-kubeconfig|create-change-set`;
const AWS_LOCAL = 'configure|sso|sts|help|history|login|logout';
/** A transfer changes a bucket if it moves from one, or if any path after the first is one. */
const transfer = (scheme: string) => `(?:cp|sync|rsync|mv)(?= .+ ${scheme}://)|mv(?= ${scheme}://)`;

/** In gcloud and az, groups of any depth come first, and the first word that is a verb decides. */
const CLOUD_READS =
  '(?:list|ls|describe|show|get|read|tail|print|wait|what-if|validate|ssh|connect|access|download|cat)(?:-\\S+)?';
const CLOUD_CHANGES =
  '(?:create|delete|destroy|update|patch|set|unset|add|remove|start|stop|restart|reset|resize|scale|upgrade|deallocate|suspend|resume|pause|attach|detach|enable|disable|import|restore|rollback|promote|failover|replace|apply|purge|swap|move|migrate|upload|execute|rotate|renew|regenerate|assign|revoke|cancel|undelete|recreate|reimage|redeploy|clone|seek)(?:-\\S+)?|deploy|submit|invoke|config-zip|open-port|up|rm';
const cloud = (local: string, more = '') =>
  verbs(`(?!(?:${local}) )(?:(?!${CLOUD_READS} )\\S+ ){1,5}?(?!start-iap-tunnel)(?:${CLOUD_CHANGES})${more}`);

export const TOOLS: Record<string, Tool> = {
  terraform: TERRAFORM,
  tofu: TERRAFORM,
  terragrunt: TERRAFORM,
  pulumi: {
    changes:
      verbs(`up, update, destroy, down, dn, import, refresh, cancel, watch, stack (?:rm|remove|delete|import|rename),
      state (?!help)\\S+`),
    valued: '-C --cwd -s --stack --color -v',
  },
  cdk: CDK,
  'aws-cdk': CDK,
  cdktf: CDK,
  sam: { changes: verbs('deploy, delete, sync') },
  kubectl: KUBECTL,
  oc: KUBECTL,
  eksctl: { changes: verbs('create, delete, update, upgrade, scale, drain, set'), valued: '-p --profile -r --region' },
  helm: {
    changes: verbs('(?:secrets )?(?:install|upgrade), uninstall, un, delete, del, rollback'),
    valued: '-n --namespace --kube-context --kubeconfig',
  },
  helmfile: { changes: verbs('apply, sync, destroy, delete'), valued: '-e --environment -f --file -l --selector -n' },
  aws: {
    changes: new RegExp(
      `^(?:s3 (?:rm|rb|mb|website|${transfer('s3')})|(?!(?:s3|${AWS_LOCAL}) )\\S+ (?!${AWS_READS}|${AWS_HARMLESS})\\S+)`,
    ),
    valued:
      '--profile --region --output --query --endpoint-url --color --ca-bundle --cli-read-timeout --cli-binary-format',
  },
  gcloud: {
    changes: cloud(
      '(?:alpha |beta )?(?:auth|config|components|emulators|help|topic)',
      `, storage (?:${transfer('gs')})`,
    ),
    valued: '--project --account --configuration --format --verbosity --impersonate-service-account --region --zone',
  },
  gsutil: {
    changes: verbs(`rm, rb, mb, (?:acl|iam|cors|lifecycle) (?:set|ch), ${transfer('gs')}`),
    valued: '-h -o -u',
  },
  az: {
    changes: cloud('account|config|configure|extension|bicep|cache|cloud|find'),
    valued: '--subscription -o --output --query -n --name -g --resource-group',
  },
  fly: FLY,
  flyctl: FLY,
};
