import { fingerprint } from "../core/hash.ts";
import type { Expectation, TaskRef } from "../core/item.ts";
import type { Reply } from "../core/model.ts";
import { GRADES } from "../core/plan.ts";
import type { Cell, StoredGrader } from "./cells.ts";
import type { Store } from "./open.ts";
import { newestId, pageReader } from "./rows.ts";
import type { AttemptKey, VerdictKey } from "./write.ts";

/** Rows fetched at a time, so that no query's answer grows with the run. */
const PAGE = 512;
const PAGE_CHARACTERS = 4_000_000;

export interface Unfinished {
  position: number;
  item: number;
  /** The samples that have a final attempt, if any have. */
  done?: Set<number>;
}

export interface Ungraded {
  attempt: number;
  key: VerdictKey;
  task?: TaskRef;
}

/** The read-only view through which the engine finds what is left to do. */
export interface Stored {
  finished(cell: Cell): number;
  unfinished(cell: Cell): Generator<Unfinished>;
  steps(key: AttemptKey): (Reply | string)[];
  /** As JSON, in the order asked. Of many long ones, only the first few are given. */
  transcripts(attempts: number[]): string[];
  /** By which a replayed judge finds its vote. */
  names(attempt: number): { suite: string; id: string; sample: number };
  /** `next` gives the attempts stored since its last call that lack this grader's verdict, a page at a time. */
  ungraded(grader: StoredGrader, cells: Cell[]): { backlog: number; next(): Ungraded[] };
}

function scopeOf(grader: StoredGrader, cells: Cell[]): string {
  return fingerprint([grader.id, cells.map(({ arm, selection, samples }) => [arm, selection, samples])]);
}

function ungraded(
  store: Store,
  grader: StoredGrader,
  cells: Cell[],
): ReturnType<Stored["ungraded"]> & { upTo: number } {
  const list = (values: (number | Expectation["kind"])[]): string =>
    [...new Set(values)].map((value) => (typeof value === "number" ? value : `'${value}'`)).join();
  // The plus signs keep SQLite on the row id. A verdict from this run counts even if not final: a later run retries it.
  const lacking = `
    FROM attempts a CROSS JOIN members m ON m.item = a.item
    WHERE a.id > ? AND a.gradable AND +a.arm IN (${list(cells.map((cell) => cell.arm))})
      AND a.sample < ${cells[0]?.samples ?? 0} AND +m.selection IN (${list(cells.map((cell) => cell.selection))})
      AND m.expect IN (${list(GRADES[grader.kind])})
      AND NOT EXISTS (SELECT 1 FROM purged p WHERE p.item = a.item AND a.id <= p.up_to)
      AND NOT EXISTS (
        SELECT 1 FROM verdicts v WHERE v.item = a.item AND v.hash = a.hash AND v.basis = m.basis
          AND v.grader = ${grader.id} AND (v.final OR v.id > ${newestId(store, "verdicts")()}))`;
  const page = pageReader<[number, number, string, string, string | null]>(
    store,
    "a.id, a.item, a.hash, m.basis, m.task",
    `${lacking} ORDER BY a.id LIMIT ${PAGE}`,
  );
  const last = newestId(store, "attempts");
  const [backlog, first] = store
    .prepare(`SELECT count(DISTINCT a.item || a.hash), min(a.id) ${lacking}`)
    .raw()
    .get(store.prepare("SELECT up_to FROM graded WHERE scope = ?").pluck().get(scopeOf(grader, cells)) ?? 0) as [
    number,
    number | null,
  ];
  let seen = first === null ? last() : first - 1;
  return {
    backlog,
    upTo: seen,
    next() {
      const end = last();
      const rows = seen < end ? page(seen) : [];
      seen = rows[PAGE - 1]?.[0] ?? end;
      return rows.map(([attempt, item, hash, basis, task]) => ({
        attempt,
        key: { item, hash, basis, grader: grader.id },
        task: task ? JSON.parse(task) : undefined,
      }));
    },
  };
}

/** Once a grader has nothing left to do, notes how far it is final, so that a resume need not look there again. */
export function noteGraded(store: Store, grader: StoredGrader, cells: Cell[]): void {
  const anyToRetry = store.prepare("SELECT 1 FROM verdicts WHERE grader = ? AND NOT final").get(grader.id);
  const upTo = anyToRetry ? ungraded(store, grader, cells).upTo : newestId(store, "attempts")();
  store.prepare("REPLACE INTO graded VALUES (?, ?)").run(scopeOf(grader, cells), upTo);
}

export function storedIn(store: Store): Stored {
  const finals = "FROM attempts a WHERE a.arm = :arm AND a.item = m.item AND a.sample < :samples AND a.final";
  const count = store
    .prepare(`SELECT total((SELECT count(*) ${finals})) FROM members m WHERE selection = :selection`)
    .pluck();
  const page = pageReader<[number, number, string | null]>(
    store,
    `position, item, (SELECT group_concat(sample) ${finals})`,
    `FROM members m WHERE selection = :selection AND position > :after ORDER BY position LIMIT ${PAGE}`,
  );
  const steps = store
    .prepare<AttemptKey, string>(
      "SELECT body FROM steps WHERE arm = :arm AND item = :item AND sample = :sample ORDER BY step",
    )
    .pluck();
  const anySteps = store.prepare("SELECT 1 FROM steps").get() !== undefined;
  const transcripts = store
    .prepare<[string], string>("SELECT body FROM json_each(?) CROSS JOIN transcripts ON attempt = value")
    .pluck();
  const names = store.prepare(
    "SELECT suite, name AS id, sample FROM attempts a JOIN items i ON i.id = a.item WHERE a.id = ?",
  );

  return {
    finished: ({ arm, samples, selection }) => count.get({ arm, samples, selection }) as number,
    *unfinished({ arm, samples, selection }) {
      for (let after: number | undefined = -1; after !== undefined; ) {
        const rows = page({ arm, samples, selection, after });
        after = rows[PAGE - 1]?.[0];
        for (const [position, item, list] of rows) {
          const done = list === null ? undefined : new Set(list.split(",").map(Number));
          if (!done || done.size < samples) yield { position, item, done };
        }
      }
    },
    steps: (key) => (anySteps ? steps.all(key).map((body) => JSON.parse(body)) : []),
    transcripts(attempts) {
      const found: string[] = [];
      let size = 0;
      for (const body of transcripts.iterate(JSON.stringify(attempts))) {
        found.push(body);
        size += body.length;
        if (size > PAGE_CHARACTERS) break;
      }
      return found;
    },
    names: (attempt) => names.get(attempt) as ReturnType<Stored["names"]>,
    ungraded: (grader, cells) => ungraded(store, grader, cells),
  };
}
