// Makes SQLite files for tests, also those of a writer whose last rows are still in its write-ahead log.
import start from '@sqlite.org/sqlite-wasm';

const { oo1, capi } = await start();
const PAGE = 4096;

export function opened(sql) {
  return new oo1.DB().exec(`pragma page_size = ${PAGE}; ${sql}`);
}

/** The file of the database that `sql` makes. */
export function database(sql) {
  const made = opened(sql);
  const bytes = Buffer.from(capi.sqlite3_js_db_export(made));
  made.close();
  // These two bytes say that it keeps a write-ahead log.
  return bytes.fill(2, 18, 20);
}

const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer).swap32();

/** A write-ahead log with one transaction, which turns whatever the database holds into `image`. */
export function log(image, salt = 1) {
  let [first, second] = [0, 0];
  const checksum = (bytes) => {
    for (let at = 0; at < bytes.length; at += 8) {
      first = (first + bytes.readUInt32BE(at) + second) >>> 0;
      second = (second + bytes.readUInt32BE(at + 4) + first) >>> 0;
    }
    return words(first, second);
  };
  const header = words(0x377f0683, 3007000, PAGE, 0, salt, salt);
  const parts = [header, checksum(header)];
  for (let number = 1, pages = image.length / PAGE; number <= pages; number++) {
    const head = words(number, number === pages ? pages : 0);
    const page = image.subarray((number - 1) * PAGE, number * PAGE);
    parts.push(head, words(salt, salt), checksum(Buffer.concat([head, page])), page);
  }
  return Buffer.concat(parts);
}
