// The values that must not be stored: those of secret variables, in the environment or in a project's .env files.
import { existsSync } from 'node:fs';
import { parse } from 'dotenv';
import { globSync } from 'tinyglobby';
import { attempt } from '../hooks/state/store.ts';
import { readText } from '../lib/files/encoding.ts';

const SECRET_NAME =
  /(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?(?:_|$)|(?:^|_)(?:PASS|SALT|PEPPER|PAT|DSN)(?:_|$)|_(?:PWD|AUTH)$/i;
/** A shorter value or a small number would also match ordinary text. */
const TOO_PLAIN = /^(?:.{0,5}|\d{1,7}|disabled|enabled|default)$/is;
const LOOKS_RANDOM = /^(?=.*\d.*\d.*\d)(?=.*[a-z]).*[a-z\d+]{20}/i;
const PASSWORD_IN_URL = /:\/\/[^\s/:@]*:([^\s/@]+)@/;
/** A row of a longer secret, such as a private key, can be printed alone. */
const ROW_OF_SECRET = /^[\w+/=]{16,}$/gm;

const ENV_FILES = '**/{.env,.env.*,*.env,.envrc,.dev.vars}';
const NO_SECRETS = ['**/{node_modules,site-packages,.git}/**', '**/*.{example,sample,template}'];

const isPath = (value: string) => value.startsWith('~/') || (value.startsWith('/') && existsSync(value));

function secretsOf(variables: NodeJS.ProcessEnv, isSecret: (name: string, value: string) => boolean): string[] {
  const values = Object.entries(variables).flatMap(([name, value = '']) => [
    ...(isSecret(name, value) && !isPath(value) ? [value, ...(value.match(ROW_OF_SECRET) ?? [])] : []),
    PASSWORD_IN_URL.exec(value)?.[1] ?? '',
  ]);
  return values.filter((value) => !TOO_PLAIN.test(value));
}

export const secretsInEnvironment = (env: NodeJS.ProcessEnv): string[] =>
  secretsOf(env, (name) => SECRET_NAME.test(name));

/** A .env file is where secrets are kept, so there a random value is one under any name. */
export const secretsInFiles = (cwd: string): string[] =>
  globSync(ENV_FILES, {
    cwd,
    absolute: true,
    dot: true,
    ignore: NO_SECRETS,
    followSymbolicLinks: false,
    onlyFiles: false,
  })
    .map((file) => parse(attempt(() => readText(file)) ?? ''))
    .flatMap((variables) => secretsOf(variables, (name, value) => SECRET_NAME.test(name) || LOOKS_RANDOM.test(value)));
