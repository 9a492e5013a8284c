import type { Expectation, TaskRef } from "../core/item.ts";
import type { Reply } from "../core/model.ts";
import { graderOf } from "../graders/registry.ts";
import type { Cell, StoredGrader } from "./cells.ts";
import type { Store } from "./open.ts";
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
  suite: string;
  id: string;
  sample: number;
  key: VerdictKey;
  task?: TaskRef;
}

/** A grader and the cells that it grades. With `screens`, it grades only the replies that one of those refers. */
export interface Assignment {
  grader: StoredGrader;
  cells: Cell[];
  screens: StoredGrader[];
}

/** How many attempts meet a condition, and the id of the first. */
interface Extent {
  count: number;
  first: number | null;
}

/** The read-only view through which the engine finds what is left to do. */
export interface Stored {
  finished(cell: Cell): number;
  unfinished(cell: Cell): Generator<Unfinished>;
  /** Whether any of the cell's attempts broke off part-way. That is rare, so most need not look for their steps. */
  hasSteps(cell: Cell): boolean;
  steps(key: AttemptKey): (Reply | string)[];
  /** As JSON, in the order asked. Of many long ones, only the first few are given. */
  transcripts(attempts: number[]): string[];
  /**
   * `next` gives the attempts stored since its last call that lack this grader's verdict, a page at a time. `backlog`
   * counts those stored now, and `unscreened` those that may join them once a screen has read them.
   */
  ungraded(assignment: Assignment): { backlog: number; unscreened: number; next(): Ungraded[] };
}

/** The highest id in a table, or 0. */
function newestId(store: Store, table: "attempts" | "verdicts"): number {
  return store.prepare<[], number | null>(`SELECT max(id) FROM ${table}`).pluck().get() ?? 0;
}

function list(values: (number | Expectation["kind"])[]): string {
  return [...new Set(values)].map((value) => (typeof value === "number" ? value : `'${value}'`)).join();
}

/** As SQL: whether a grader has a verdict `v` on the attempt `a` that meets a condition. */
function hasVerdict({ id }: StoredGrader, condition: string): string {
  return `EXISTS (SELECT 1 FROM verdicts v WHERE v.item = a.item AND v.hash = a.hash AND v.basis = m.basis
    AND v.grader = ${id} AND (${condition}))`;
}

type UngradedRow = [
  attempt: number,
  suite: string,
  id: string,
  sample: number,
  item: number,
  hash: string,
  basis: string,
  task: string | null,
];

function ungraded(store: Store, { grader, cells, screens }: Assignment): ReturnType<Stored["ungraded"]> {
  // A verdict from this run counts even if not final: a later run retries it.
  const stands = `v.final OR v.id > ${newestId(store, "verdicts")}`;
  // No screen reads an empty reply, so none would ever be referred.
  const gradable = grader.gradesEmpty && screens.length === 0 ? "(a.gradable OR a.status = 'empty')" : "a.gradable";
  // The plus signs keep SQLite on the row id.
  const lacking = `
    FROM attempts a CROSS JOIN members m ON m.item = a.item CROSS JOIN items i ON i.id = a.item
    WHERE a.id > ? AND a.id <= ? AND ${gradable} AND +a.arm IN (${list(cells.map((cell) => cell.arm))})
      AND a.sample < ${cells[0]?.samples ?? 0} AND +m.selection IN (${list(cells.map((cell) => cell.selection))})
      AND m.expect IN (${list(graderOf(grader).grades)})
      AND NOT EXISTS (SELECT 1 FROM purged p WHERE p.item = a.item AND a.id <= p.up_to)
      AND NOT ${hasVerdict(grader, stands)}`;
  const referred = screens.map((screen) => hasVerdict(screen, "v.brief ->> 'referred' IS NOT NULL")).join(" OR ");
  const unread = screens.map((screen) => `NOT ${hasVerdict(screen, stands)}`).join(" OR ");
  const wanted = screens.length > 0 ? `${lacking} AND (${referred})` : lacking;
  const waiting = `${lacking} AND (${unread || "FALSE"})`;
  const page = store
    .prepare<[number, number], UngradedRow>(
      `SELECT a.id, i.suite, i.name, a.sample, a.item, a.hash, m.basis, m.task ${wanted} ORDER BY a.id LIMIT ${PAGE}`,
    )
    .raw();
  const firstWaiting = store.prepare<[number, number], number>(`SELECT a.id ${waiting} ORDER BY a.id LIMIT 1`).pluck();
  const newest = newestId(store, "attempts");
  const [backlog, unscreened] = [wanted, waiting].map((rows) =>
    store.prepare(`SELECT count(DISTINCT a.item || a.hash) AS count, min(a.id) AS first ${rows}`).get(0, newest),
  ) as [Extent, Extent];
  let seen = Math.min(backlog.first ?? newest + 1, unscreened.first ?? newest + 1) - 1;
  let screened = seen;
  return {
    backlog: backlog.count,
    unscreened: unscreened.count,
    next() {
      // The walk never goes back, so it stops short of an attempt that a screen has yet to read.
      const last = newestId(store, "attempts");
      screened = ((screens.length > 0 && firstWaiting.get(screened, last)) || last + 1) - 1;
      const rows = page.all(seen, screened);
      seen = rows[PAGE - 1]?.[0] ?? screened;
      return rows.map(([attempt, suite, id, sample, item, hash, basis, task]) => ({
        attempt,
        suite,
        id,
        sample,
        key: { item, hash, basis, grader: grader.id },
        task: task ? JSON.parse(task) : undefined,
      }));
    },
  };
}

export function storedIn(store: Store): Stored {
  const finals = "FROM attempts a WHERE a.arm = :arm AND a.item = m.item AND a.sample < :samples AND a.final";
  const count = store
    .prepare(`SELECT total((SELECT count(*) ${finals})) FROM members m WHERE selection = :selection`)
    .pluck();
  const page = store
    .prepare<object, [position: number, item: number, finished: number]>(
      `SELECT position, item, (SELECT count(*) ${finals}) AS finished FROM members m
     WHERE selection = :selection AND position > :after AND finished < :samples ORDER BY position LIMIT ${PAGE}`,
    )
    .raw();
  const finalSamples = store
    .prepare<number[], number>("SELECT sample FROM attempts WHERE arm = ? AND item = ? AND sample < ? AND final")
    .pluck();
  const steps = store
    .prepare<number[], string>("SELECT body FROM steps WHERE arm = ? AND item = ? AND sample = ? ORDER BY step")
    .pluck();
  const transcript = store.prepare<[number], string>("SELECT body FROM transcripts WHERE attempt = ?").pluck();

  return {
    finished: ({ arm, samples, selection }) => count.get({ arm, samples, selection }) as number,
    *unfinished({ arm, samples, selection }) {
      for (let after: number | undefined = -1; after !== undefined; ) {
        const rows = page.all({ arm, samples, selection, after });
        after = rows[PAGE - 1]?.[0];
        for (const [position, item, finished] of rows) {
          yield { position, item, done: finished > 0 ? new Set(finalSamples.all(arm, item, samples)) : undefined };
        }
      }
    },
    hasSteps: ({ arm }) => store.prepare("SELECT 1 FROM steps WHERE arm = ?").get(arm) !== undefined,
    steps: ({ arm, item, sample }) => steps.all(arm, item, sample).map((body) => JSON.parse(body)),
    transcripts(attempts) {
      const found: string[] = [];
      let size = 0;
      for (const attempt of attempts) {
        const body = transcript.get(attempt) as string;
        found.push(body);
        size += body.length;
        if (size > PAGE_CHARACTERS) break;
      }
      return found;
    },
    ungraded: (assignment) => ungraded(store, assignment),
  };
}
