// The ways in which a credential is spelled. Every lookahead is bounded, so that a search stays linear.
import { words } from './words.ts';

export interface Spelling {
  /** In lower case. Every text with this spelling holds one. Most texts hold none, and are spared the patterns. */
  needles: string[];
  /** Group 1, where there is one, introduces the secret. The rest of the match is the secret. */
  pattern: RegExp;
  example: string;
  /** Set where an innocent value can have this spelling too: enough to mask it, too little to refuse a command. */
  doubtful?: true;
}

const pattern = (source: string, flags = 'gi') => new RegExp(source, flags);
const raw = String.raw;

const SECRET_NAME =
  '(?:token|secret|password|passwd|passphrase|api[-_]?key|access[-_]?key|private[-_]?key|credentials?)';
const NAME_NEEDLES = [
  ...words('token secret passw passphrase credential'),
  ...['api', 'access', 'private'].flatMap((kind) => [`${kind}key`, `${kind}-key`, `${kind}_key`]),
];
/** A literal value: variables (`$X`) and placeholders (`<x>`, `{x}`) are no secrets. */
const VALUE = raw`(?:"(?![$<{[])[^"\n]{1,4096}"|'(?![<{[])[^'\n]{1,4096}'|(?![-$<{["'…])[^\s"'\x60&;|]+)`;
/** Settings and counts share their names with secrets: `SORT_KEY=name`, `FIRST_PASS=1`. */
const NO_SETTING = raw`(?!["']?(?:\d{1,5}|true|false|null|none|yes|no|on|off|[.~]{0,2}/[\w./-]{0,200})(?![^\s"';&|]))`;
const HAS_DIGIT = raw`(?=[^\s]{0,64}\d)`;
const IN_COMMAND = raw`(?: [^\n;&|]{0,200}?)? `;
/** Names are words and numbers between hyphens. A token has a long stretch in which letters and digits or cases mix. */
const RANDOM = raw`(?=[\w-]{0,80}?(?=[A-Za-z\d]{12})[A-Za-z\d]{0,40}?(?:\d[A-Za-z]{1,4}\d|[a-z][A-Z]{2}|\d[A-Z]|[a-z]{16}|[A-Z]{12}|[a-z]\d{8}))`;

export const SPELLINGS: Record<string, Spelling> = {
  'a private key': {
    needles: ['-----begin'],
    pattern: /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\w\s+/=\\:,]*(?:-----END [A-Z ]{0,30}-----)?/g,
    example: '-----BEGIN RSA PRIVATE KEY-----\nSECRET\n-----END RSA PRIVATE KEY-----',
  },
  "a provider's prefix": {
    needles: [
      ...words('ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- npm_ hf_ pypi- xox sk- k_live_ k_test_ whsec_ aiza ya29'),
    ],
    pattern: pattern(
      raw`(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|pypi-|xox[abeprs]-|sk-|[sr]k_(?:live|test)_|whsec_|AIza|ya29\.)${RANDOM}[\w-]{16,}`,
      'g',
    ),
    example: 'sk-ant-api03-SECRET',
  },
  'an AWS key id': {
    needles: [...words('akia asia')],
    pattern: /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
    example: 'AKIA0123456789ABCDEF',
  },
  'a JSON web token': {
    needles: ['eyj'],
    pattern: /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
    example: 'eyJhbGciOiJIUzI1.SECRET.sig',
  },
  'a password in an address': {
    needles: ['://'],
    pattern: /(:\/\/[^\s/:@]{0,256}:)(?![$<{[])[^\s/]{1,256}(?=@)/g,
    example: 'postgres://me:p@ssSECRET@host/db',
  },
  'an authorization header': {
    needles: [...words('authorization bearer')],
    pattern:
      /(\bauthorization["']?: {0,4}["']?(?:bearer|basic|token) {1,4}|\bbearer {1,4}(?=[\w.~+/=-]{16}))[\w.~+/=-]+/gi,
    example: 'curl -H "Authorization: Bearer SECRET"',
  },
  'a user and password': {
    needles: ['-u'],
    pattern: /(\s(?:-u|--user)[ =]?["']?[\w.@-]{1,128}:)(?![$\d/<{[])[^\s"']+/g,
    example: 'curl -u me:SECRET x',
  },
  'a variable or flag named as a secret': {
    needles: NAME_NEEDLES,
    pattern: pattern(`(${SECRET_NAME}(?:_key)?=|--[\\w-]{0,40}${SECRET_NAME} )${VALUE}`),
    example: 'login --password SECRET',
  },
  'a field named as a secret': {
    needles: NAME_NEEDLES,
    pattern: pattern(raw`(${SECRET_NAME}["']? ?[:=] {0,4}["']?)(?=[\w.~+/=-]{0,64}\d)[\w.~+/=-]{8,}`),
    example: 'password: SECRET',
  },
  'a JSON field named as a secret': {
    needles: NAME_NEEDLES,
    pattern: pattern(raw`(${SECRET_NAME}": {0,4}")(?![$<{[])[^"\n]{1,4096}(?=")`),
    example: '{"token": "SECRET"}',
  },
  'a token as the user of an address': {
    needles: ['://'],
    pattern: pattern(raw`(https?://)${HAS_DIGIT}[\w-]{12,256}(?=@)`),
    example: 'git clone https://SECRET@host/a.git',
    doubtful: true,
  },
  'a signed address': {
    needles: [...words('key= sig= signature= auth= code= pass= pwd= jwt=')],
    pattern: pattern(
      raw`([?&](?:key|sig|signature|x-amz-signature|auth|code|pass|pwd|jwt)=)${HAS_DIGIT}[\w%.~+/=-]{8,}`,
    ),
    example: 'curl https://host/file?sig=SECRET',
    doubtful: true,
  },
  "a webhook's address": {
    needles: [...words('hooks.slack webhooks/ api.telegram')],
    pattern:
      /(hooks\.slack\.com\/\w{1,20}\/|discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot)(?![$<{[])[\w/:-]{8,}/g,
    example: 'curl https://hooks.slack.com/services/T0/B0/SECRET',
    doubtful: true,
  },
  'a header that holds a secret': {
    needles: [...words('cookie: authorization: key: auth:')],
    pattern: pattern(
      raw`((?:["']|^)(?:(?:set-)?cookie|authorization|x-[\w-]{0,30}(?:key|auth)): {0,4})(?!(?:bearer|basic|token) )(?![$<{[ ])[^"'\n]{8,4096}`,
      'gim',
    ),
    example: 'curl -H "Cookie: session=SECRET" x',
    doubtful: true,
  },
  'a variable with a secret in its name': {
    needles: [...words('pass= _pwd= _pw= _auth= _pat= _dsn= _salt= secret_ password_ token_')],
    pattern: pattern(
      raw`(\b(?:[A-Z\d_]{0,60}_(?:PASS|PWD|PW|AUTH|PAT|DSN|SALT)|PASS|[A-Z\d_]{0,60}(?:SECRET|PASSWORD|TOKEN)_[A-Z\d_]{1,40})=)${NO_SETTING}${VALUE}`,
      'g',
    ),
    example: 'DB_PASS=SECRET make',
    doubtful: true,
  },
  'a key with a random value': {
    needles: [...words('key auth pwd pass')],
    pattern: pattern(
      raw`((?:[_-]key|[a-z]Key|_auth|\bpwd|\bpass)["']?(?:=|: {1,4})|--(?:key|pass|pwd|auth)[ =])${NO_SETTING}${HAS_DIGIT}(?=\S{8})${VALUE}`,
    ),
    example: 'STRIPE_KEY=SECRET make',
    doubtful: true,
  },
  'a secret that is set by name': {
    needles: NAME_NEEDLES,
    pattern: pattern(
      raw`(\b(?:set|setx|config|put|add|login \S{1,60}) (?:-\S{1,20} )?\S{0,100}${SECRET_NAME}["']? )${HAS_DIGIT}(?=\S{8})${VALUE}`,
    ),
    example: 'aws configure set aws_secret_access_key SECRET',
    doubtful: true,
  },
  "the body of a secret store's command": {
    needles: [...words('secret put-param from-literal vault')],
    pattern: pattern(
      raw`(\b(?:secrets?|secretsmanager|put-parameter)${IN_COMMAND}(?:--body|-b|--value|--secret-string)[ =]|--from-literal[ =][\w.-]{1,80}=|\bvault login )${VALUE}`,
    ),
    example: 'gh secret set DEPLOY --body SECRET',
    doubtful: true,
  },
  'a password joined to -p': {
    needles: [...words('mysql mariadb 7z sshpass')],
    pattern: pattern(raw`(\b(?:mysql\w{0,10}|mariadb[\w-]{0,10}|7za?|sshpass)${IN_COMMAND}-p)${VALUE}`, 'g'),
    example: 'mysql -uroot -pSECRET db',
    doubtful: true,
  },
  'a password behind a short flag': {
    needles: [...words('pass login mongo twine -cli ldap sqlcmd bcp zip mosquitto openssl')],
    pattern: pattern(
      raw`(\bsshpass -p |\b(?:login|mongo\w{0,8}|twine)${IN_COMMAND}-p |\b(?:redis|valkey)-cli${IN_COMMAND}-a |\b(?:ldap\w{1,8}|add-\w{1,10}-password)${IN_COMMAND}-w |\b(?:sqlcmd|bcp|zip|unzip|mosquitto_\w{3})${IN_COMMAND}-P |\bopenssl${IN_COMMAND}-k |-(?:store|key)pass |-pass(?:in|out)? pass:|\bhtpasswd -\w{0,3}b\w{0,3} \S{1,200} \S{1,100} )${VALUE}`,
      'g',
    ),
    example: 'docker login -u me -p SECRET registry',
    doubtful: true,
  },
  'a secret piped to a login': {
    needles: [...words('--password-stdin --with-token sudo chpasswd secret')],
    pattern: pattern(
      raw`(\b(?:echo|printf) (?:-n |["']?%s["']? )?)${VALUE}(?= ?\|[^\n|;&]{0,200}(?:--password-stdin|--with-token|sudo -S|chpasswd|secrets? (?:set|put|create)))`,
      'g',
    ),
    example: 'echo SECRET | docker login --password-stdin',
    doubtful: true,
  },
  'a password in SQL': {
    needles: ['identified by', "password '"],
    pattern: /(\b(?:identified by|password) ')(?![$<{[])[^'\n]{1,256}(?=')/gi,
    example: "CREATE USER app WITH PASSWORD 'SECRET'",
    doubtful: true,
  },
};
