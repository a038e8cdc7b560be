import { readText } from '../files/encoding.ts';
import { packageFile } from '../files/package-file.ts';

/** The first config of the project in `root`. `cli` is how an agent calls nextline there. */
export function starterFor(_root: string, cli: string): string {
  const starter = readText(packageFile('examples/pull-request/nextline.yaml'));
  if (cli === 'nextline') return starter;
  return starter.replace(/^# cli:.*/m, `cli: ${cli}`).replace(/(?<=(?:next|fix): )nextline /g, `${cli} `);
}
