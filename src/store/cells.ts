import type { Expectation, Tags, TaskRef } from "../core/item.ts";
import { memoised } from "../core/memo.ts";
import type { ModelSpec } from "../core/model.ts";
import type { Condition, GraderSpec, Panel, SelectionFacts } from "../core/plan.ts";
import type { Study } from "../core/study.ts";
import type { Store } from "./open.ts";

export interface StoredGrader extends GraderSpec {
  id: number;
  /** A grader that knows which model replied has an id for each model and condition. */
  subject?: { model: string; condition: string };
}

export interface StoredPanel extends Panel {
  voters: StoredGrader[];
  screen?: StoredGrader;
  /** The latest run that named it. */
  run: number;
}

/** One suite, asked of one model under one condition. */
export interface Cell {
  id: number;
  suite: string;
  model: ModelSpec;
  condition: Condition;
  /** Only those that grade some of its items. */
  panels: StoredPanel[];
  samples: number;
  /** The latest run that named it. */
  run: number;
  arm: number;
  selection: number;
  selectionHash: string;
  facts: SelectionFacts;
  /** Its model's place among those of its run. Release 0.1.0 did not record it. */
  place?: number;
  /** For a run that may stop early: the seed of its order and, if it did stop, the number of clusters that it asked. */
  sequence?: { seed: number; stoppedAt?: number };
}

/** An item as a selection holds it. Its text is in the transcripts. */
export interface Member {
  item: number;
  id: string;
  hash: string;
  expect: Expectation["kind"];
  task?: TaskRef;
  cluster: string;
  tags: Tags;
}

/** One start of `assay run`. */
export interface RunFacts {
  id: number;
  /** The first run's names the store on a shared queue. */
  uuid: string;
  started: string;
  study: Study;
  versions: Record<string, string>;
  deviations?: string[];
  /** The id of the newest verdict when it started. Release 0.1.0 did not record it. */
  verdictsBefore?: number;
}

export function readCells(store: Store): Cell[] {
  const rows = store
    .prepare<[], Omit<Cell, "facts"> & { specs: string; facts: string }>(
      `SELECT c.id, suite, run, selection, arm, samples, specs, s.hash AS selectionHash, facts
       FROM cells c JOIN selections s ON s.id = c.selection ORDER BY c.id`,
    )
    .all();
  return rows.map(({ specs, facts, ...cell }) => ({ ...cell, ...JSON.parse(specs), facts: JSON.parse(facts) }));
}

type MemberRow = [
  item: number,
  id: string,
  hash: string,
  expect: Member["expect"],
  task: string | null,
  cluster: string,
  tags: string,
];

/** In the suite's order. Members with equal tags share one object. */
export function readMembers(store: Store, selection: number): Member[] {
  const tagsOf = memoised((text: string): Tags => JSON.parse(text));
  const rows = store
    .prepare<[number], MemberRow>(
      `SELECT item, name, hash, expect, task, cluster, tags
       FROM members JOIN items ON items.id = item WHERE selection = ? ORDER BY position`,
    )
    .raw()
    .iterate(selection);
  return Array.from(rows, ([item, id, hash, expect, task, cluster, tags]) => ({
    item,
    id,
    hash,
    expect,
    task: task ? JSON.parse(task) : undefined,
    cluster,
    tags: tagsOf(tags),
  }));
}

export function readRuns(store: Store): RunFacts[] {
  return store
    .prepare<[], { id: number; started: string; facts: string }>("SELECT * FROM runs ORDER BY id")
    .all()
    .map(({ facts, ...run }) => ({ ...run, ...JSON.parse(facts) }));
}

/** Takes the number of clusters asked, by cell. The next run to name a cell clears its mark. */
export function markStopped(store: Store, stoppedAt: Map<number, number>): void {
  const mark = store.prepare("UPDATE cells SET specs = json_set(specs, '$.sequence.stoppedAt', ?) WHERE id = ?");
  for (const [id, clusters] of stoppedAt) mark.run(clusters, id);
}
