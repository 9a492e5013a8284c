import type { Statement } from "better-sqlite3";
import type { Store } from "./open.ts";

const ROWS_A_STATEMENT = 64;

export interface Appender {
  add(...row: (string | number | null)[]): void;
  /** Inserts what is left. Call it before the table is read or the transaction ends. */
  flush(): void;
}

/** Appends to a table many rows a statement, which takes half the time of one by one. */
export function appender(store: Store, table: string): Appender {
  const width = store.prepare(`SELECT * FROM ${table}`).columns().length;
  const bySize: Statement[] = [];
  let values: unknown[] = [];

  function flush(): void {
    const [taken, size] = [values, values.length / width];
    if (size === 0) return;
    values = [];
    // A failure ends the whole transaction anyway, and "OR FAIL" spares SQLite a journal to undo one statement by.
    bySize[size] ??= store.prepare(
      `INSERT OR FAIL INTO ${table} VALUES ${Array(size).fill(`(${Array(width).fill("?")})`)}`,
    );
    bySize[size].run(...taken);
  }

  return {
    add(...row) {
      if (values.push(...row) === width * ROWS_A_STATEMENT) flush();
    },
    flush,
  };
}

/** Gives a function for the highest id in a table, or 0. The one writer numbers new rows on from it. */
export function newestId(store: Store, table: string): () => number {
  const newest = store.prepare<[], number | null>(`SELECT max(id) FROM ${table}`).pluck();
  return () => newest.get() ?? 0;
}

/**
 * Reads the rows of `SELECT columns rest` as one JSON text, at a fraction of the cost of crossing into JavaScript once a
 * row. SQLite promises no order within it, so they are sorted here, by their first two columns.
 */
export function pageReader<Row extends [number, number, ...unknown[]]>(
  store: Store,
  columns: string,
  rest: string,
): (parameters: number | object) => Row[] {
  const page = store
    .prepare<[unknown], string>(
      `SELECT '[' || group_concat(row) || ']' FROM (SELECT json_array(${columns}) AS row ${rest})`,
    )
    .pluck();
  return (parameters) => (JSON.parse(page.get(parameters) ?? "[]") as Row[]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}
