// A fork repeats the calls of another file, and only the thread that merges all files can tell. So a session's counts
// travel as one packed entry for each call or run of a hook, and are summed once the copies are known.

/** What can be true of a call, or of a run of a hook. */
const FACTS = [
  'speaks',
  'settled',
  'failed',
  'unguided',
  'guided',
  'help',
  'piped',
  'measured',
  'cut',
  'spoke',
  'denied',
  'unexplained',
  'timed',
] as const;
const AMOUNTS = ['characters', 'delivered', 'milliseconds'] as const;

type Facts = Partial<Record<(typeof FACTS)[number], boolean> & Record<(typeof AMOUNTS)[number], number>>;
export type Figure = keyof Facts | 'count';
export type Sums = Record<Figure, number> & { sessions: Set<string> };

/** An account is what an entry counts towards. */
type Account =
  | [kind: 'all']
  | [kind: 'program', program: string]
  /** A verb's calls that have no filter, and those of them that printed a line of some form. */
  | [kind: 'whole', source: string]
  | [kind: 'form', source: string, form: string]
  | [kind: 'hook', event: string, name: string];

export const nameOf = (account: Account): string => account.join('\n');

/** The accounts of one kind, each with the rest of its name. */
export const accountsOf = (all: Map<string, Sums>, wanted: Account[0]): { names: string[]; sums: Sums }[] =>
  [...all].flatMap(([name, sums]) => {
    const [kind, ...names] = name.split('\n');
    return kind === wanted ? { names, sums } : [];
  });

export interface Ledger {
  /** For each event, the number that its copies share, or 0. */
  keys: Float64Array;
  accounts: string[];
  /** For each entry: its event, its account, its facts as bits and, for a hook that has any, its amounts. */
  entries: Uint32Array;
}

const BITS = new Map<string, number>(FACTS.map((fact, bit) => [fact, 1 << bit]));
const HAS_AMOUNTS = 1 << FACTS.length;

export class LedgerWriter {
  private readonly keys: number[] = [];
  private readonly accounts = new Map<string, number>();
  private readonly entries: number[] = [];

  /** Gives the event's index. The entries that follow belong to it. */
  event(key: number): number {
    return this.keys.push(key) - 1;
  }

  enter(account: Account, facts: Facts): void {
    const name = nameOf(account);
    const index = this.accounts.get(name) ?? this.accounts.size;
    this.accounts.set(name, index);
    let bits = facts.characters || facts.milliseconds ? HAS_AMOUNTS : 0;
    for (const fact in facts) if (facts[fact as keyof Facts] === true) bits |= BITS.get(fact) ?? 0;
    this.entries.push(this.keys.length - 1, index, bits);
    if (bits & HAS_AMOUNTS) this.entries.push(...AMOUNTS.map((amount) => Math.round(facts[amount] ?? 0)));
  }

  finish(): Ledger {
    return {
      keys: Float64Array.from(this.keys),
      accounts: [...this.accounts.keys()],
      entries: Uint32Array.from(this.entries),
    };
  }
}

export const noSums = (): Sums =>
  ({ ...Object.fromEntries(['count', ...FACTS, ...AMOUNTS].map((name) => [name, 0])), sessions: new Set() }) as Sums;

/** Adds a session's entries, but for those of the events in `copies`, to the sums of their accounts. */
export function addUp({ accounts, entries }: Ledger, session: string, copies: Set<number>, all: Map<string, Sums>) {
  let at = 0;
  const next = () => entries[at++] ?? 0;
  while (at < entries.length) {
    const [event, name, bits] = [next(), accounts[next()] ?? '', next()];
    const amounts = bits & HAS_AMOUNTS ? AMOUNTS.map((amount) => [amount, next()] as const) : [];
    if (copies.has(event)) continue;
    const sums = all.get(name) ?? noSums();
    all.set(name, sums);
    sums.count++;
    sums.sessions.add(session);
    FACTS.forEach((fact, bit) => {
      if (bits & (1 << bit)) sums[fact]++;
    });
    for (const [amount, value] of amounts) sums[amount] += value;
  }
}

/** Gives a function that lists the events of a ledger which an earlier one, as it was asked, already had. */
export function copyFinder(ledgers: Ledger[]): (ledger: Ledger) => Set<number> {
  // Sorting finds the few keys that repeat, in far less memory than a set of them all.
  const sorted = new Float64Array(ledgers.reduce((sum, { keys }) => sum + keys.length, 0));
  let filled = 0;
  for (const { keys } of ledgers) {
    sorted.set(keys, filled);
    filled += keys.length;
  }
  sorted.sort();
  const owners = new Map<number, Ledger | undefined>();
  for (const [at, key] of sorted.entries()) if (key !== 0 && key === sorted[at - 1]) owners.set(key, undefined);
  return (ledger) => {
    const copies = new Set<number>();
    for (const [event, key] of ledger.keys.entries()) {
      if (!owners.has(key)) continue;
      const owner = owners.get(key) ?? ledger;
      owners.set(key, owner);
      if (owner !== ledger) copies.add(event);
    }
    return copies;
  };
}
