// The peer that anyone would write first: read each row and parse it.
import { createReadStream, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const [folder] = process.argv.slice(2);
let records = 0;
for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith('.jsonl'))) {
  for await (const row of createInterface({ input: createReadStream(join(folder, name)), crlfDelay: Infinity })) {
    try {
      if (JSON.parse(row)) records++;
    } catch {
      // Real histories hold torn rows.
    }
  }
}
console.log(records);
