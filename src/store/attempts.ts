import { memoised } from "../core/memo.ts";
import type { Status } from "../core/model.ts";
import { type Ending, isReply, type Transcript } from "../core/transcript.ts";
import type { Brief, Verdict } from "../core/verdict.ts";
import type { Cell, Member } from "./cells.ts";
import type { Store } from "./open.ts";
import { pageReader } from "./rows.ts";
import type { Spend } from "./write.ts";

/** All that scoring needs of an attempt. Attempts that are alike in it share one object, so scores can be cached. */
export interface Standing {
  status: Status;
  ending: Ending;
  /** False for a passing error, which a resume tries again. */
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

function parseStanding(text: string): Standing {
  const [head = "", ...lines] = text.split("\n");
  const [status, ending, final, gradable, purged] = head.split(" ") as [Status, Ending, ...string[]];
  // Sorted, each grader's final verdict comes last and so replaces any passing fault.
  const verdicts = lines.sort().map((line): [number, Brief] => {
    const [grader] = line.split(" ", 1);
    return [Number(grader), JSON.parse(line.slice(line.indexOf("{")))];
  });
  return {
    status,
    ending,
    final: final === "1",
    gradable: gradable === "1",
    purged: purged === "1",
    verdicts: new Map(verdicts),
  };
}

/** The attempt that counts for each item and sample of a cell, in order. */
export function* attemptsOf(store: Store, { arm, samples, selection }: Cell): Generator<StoredAttempt> {
  const anyPurged = store.prepare("SELECT 1 FROM purged").get();
  const purged = anyPurged ? ", a.id <= (SELECT up_to FROM purged WHERE item = a.item)" : "";
  const page = pageReader<[number, number, number, string, string]>(
    store,
    `m.position, a.sample, a.id, a.hash,
     concat_ws(' ', a.status, a.ending, a.final, a.gradable${purged}) || coalesce((
       SELECT group_concat(char(10) || v.grader || ' ' || v.final || v.brief, '') FROM verdicts v
       WHERE v.item = a.item AND v.hash = a.hash AND v.basis = m.basis), '')`,
    `FROM members m CROSS JOIN attempts a ON a.arm = :arm AND a.item = m.item AND a.sample < :samples
     WHERE m.selection = :selection AND m.position >= :from AND m.position < :to
       AND (a.final OR a.id = (SELECT max(id) FROM attempts WHERE arm = a.arm AND item = a.item AND sample = a.sample))`,
  );
  const last = store.prepare("SELECT max(position) FROM members WHERE selection = ?").pluck().get(selection) as number;
  const step = Math.ceil(2000 / samples);
  const standingOf = memoised(parseStanding);
  for (let from = 0; from <= last; from += step) {
    for (const [position, sample, id, hash, key] of page({ arm, samples, selection, from, to: from + step })) {
      yield { id, position, sample, hash, standing: standingOf(key) };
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

export function readSpend(store: Store): Spend[] {
  return store.prepare<[], Spend>("SELECT * FROM spend").all();
}
