import type { Cost } from "../core/agent.ts";
import { memoised } from "../core/memo.ts";
import type { Status } from "../core/model.ts";
import { filterOutside } from "../core/outside.ts";
import { type Ending, isReply, type Transcript } from "../core/transcript.ts";
import type { Brief, Verdict } from "../core/verdict.ts";
import type { Cell, Member } from "./cells.ts";
import type { Store } from "./open.ts";
import type { Spend } from "./write.ts";

/** All that scoring needs of an attempt. Attempts that are alike in it share one object, so scores can be cached. */
export interface Standing {
  status: Status;
  ending: Ending;
  /** False for a transient error, which a resume tries again. */
  final: boolean;
  /** Whether there was anything for a grader to read. */
  gradable: boolean;
  /** Its text is gone, so no further grader can read it. */
  purged: boolean;
  /** By grader id. */
  verdicts: ReadonlyMap<number, Brief>;
}

export interface StoredAttempt {
  id: number;
  /** The item's place among the cell's members. */
  position: number;
  sample: number;
  /** The transcript's. */
  hash: string;
  standing: Standing;
}

const ATTEMPTS_PER_PAGE = 500;

/** How an attempt ended, with one of its verdicts. The last two columns are null if it has none. */
type StandingRow = [
  status: Status,
  ending: Ending,
  final: number,
  gradable: number,
  purged: number | null,
  grader: number | null,
  brief: string | null,
];

type JoinedRow = [id: number, position: number, sample: number, hash: string, ...StandingRow];

/** From all the rows of one attempt. */
function standingOf(rows: StandingRow[]): Standing {
  const [status, ending, final, gradable, purged] = rows[0] as StandingRow;
  const verdicts = new Map<number, Brief>();
  for (const [, , , , , grader, brief] of rows) {
    // A grader's later verdict replaces its earlier one.
    if (grader !== null && brief !== null) verdicts.set(grader, JSON.parse(brief));
  }
  return { status, ending, final: final === 1, gradable: gradable === 1, purged: purged === 1, verdicts };
}

/** The attempt that counts for each item and sample of a cell, in order. */
export function* attemptsOf(store: Store, { arm, samples, selection }: Cell): Generator<StoredAttempt> {
  const page = store
    .prepare<object, JoinedRow>(
      `SELECT a.id, m.position, a.sample, a.hash, a.status, a.ending, a.final, a.gradable, a.id <= p.up_to,
         v.grader, v.brief
       FROM members m
       CROSS JOIN attempts a ON a.arm = :arm AND a.item = m.item AND a.sample < :samples
       LEFT JOIN purged p ON p.item = a.item
       LEFT JOIN verdicts v ON v.item = a.item AND v.hash = a.hash AND v.basis = m.basis
       WHERE m.selection = :selection AND m.position >= :from AND m.position < :to
         AND (a.final OR a.id = (SELECT max(id) FROM attempts WHERE arm = a.arm AND item = a.item AND sample = a.sample))
       ORDER BY m.position, a.sample, a.id, v.final, v.id`,
    )
    .raw();
  const last = store.prepare("SELECT max(position) FROM members WHERE selection = ?").pluck().get(selection) as number;
  const step = Math.ceil(ATTEMPTS_PER_PAGE / samples);
  const shared = memoised(standingOf, (rows) => rows.join());
  for (let from = 0; from <= last; from += step) {
    const rows = page.all({ arm, samples, selection, from, to: from + step });
    let own: StandingRow[] = [];
    for (const [at, [id, position, sample, hash, ...row]] of rows.entries()) {
      own.push(row);
      if (rows[at + 1]?.[0] === id) continue;
      yield { id, position, sample, hash, standing: shared(own) };
      own = [];
    }
  }
}

/** Reads what the summary leaves out: an attempt's text, and its verdicts with their reasons and test output. */
export function detailReader(store: Store): {
  transcript(attempt: number): Transcript;
  verdicts(member: Member, hash: string): Map<number, Verdict>;
} {
  const texts = store
    .prepare<[number], [string, string | null]>("SELECT body, raw FROM transcripts WHERE attempt = ?")
    .raw();
  const verdicts = store
    .prepare<[number, string, string], [number, string]>(
      "SELECT grader, body FROM verdicts WHERE item = ? AND hash = ? AND basis = ? ORDER BY id",
    )
    .raw();
  return {
    transcript(attempt) {
      const [body, raw] = texts.get(attempt) ?? ["null"];
      const transcript: Transcript = JSON.parse(body);
      if (raw) Object.assign(transcript.entries.findLast(isReply) ?? {}, { raw });
      return transcript;
    },
    verdicts: ({ item, task }, hash) =>
      new Map(verdicts.all(item, hash, task?.hash ?? "").map(([grader, body]) => [grader, JSON.parse(body)])),
  };
}

/** Gives a function that reads what a real agent's attempt used. */
export function costReader(store: Store): (attempt: number) => Cost | undefined {
  const cost = store
    .prepare<[number], string | null>("SELECT body ->> 'cost' FROM transcripts WHERE attempt = ?")
    .pluck();
  return (attempt) => JSON.parse(cost.get(attempt) ?? "null") ?? undefined;
}

export function readSpend(store: Store): Spend[] {
  const rows = store.prepare<[], Spend>("SELECT * FROM spend").all();
  return rows.map((row) => ({ ...row, served: filterOutside(row.served) }));
}
