import { randomUUID } from "node:crypto";
import { fingerprint } from "../core/hash.ts";
import { modelIdentity } from "../core/model.ts";
import {
  type GraderSpec,
  graderIdentity,
  gradersOn,
  isAsked,
  type Panel,
  type Plan,
  type Selection,
} from "../core/plan.ts";
import { toolsKey } from "../environments/play.ts";
import { graderOf } from "../graders/registry.ts";
import { type Cell, readCells, type StoredGrader, type StoredPanel } from "./cells.ts";
import { matchStoredModules } from "./modules.ts";
import type { Store } from "./open.ts";

function idFor(store: Store, table: "arms" | "graders", hash: string): number {
  store.prepare(`INSERT OR IGNORE INTO ${table} (hash) VALUES (?)`).run(hash);
  return store.prepare(`SELECT id FROM ${table} WHERE hash = ?`).pluck().get(hash) as number;
}

function registerSelection(store: Store, selection: Selection): number {
  const known = store.prepare("SELECT id FROM selections WHERE hash = ?").pluck().get(selection.hash);
  if (known) return known as number;
  const id = Number(
    store
      .prepare("INSERT INTO selections (hash, facts) VALUES (?, ?)")
      .run(selection.hash, JSON.stringify(selection.facts)).lastInsertRowid,
  );
  const suite = selection.name;
  const findItem = store.prepare("SELECT id FROM items WHERE suite = ? AND name = ? AND hash = ?").pluck();
  const addItem = store.prepare("INSERT OR IGNORE INTO items (suite, name, hash) VALUES (?, ?, ?)");
  const addMember = store.prepare("INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  const clusters = selection.clusters();
  selection.items.forEach(({ id: name, expect, tags }, at) => {
    const hash = selection.hashAt(at);
    const added = addItem.run(suite, name, hash);
    const item = added.changes > 0 ? added.lastInsertRowid : findItem.get(suite, name, hash);
    const task = expect.kind === "tests" ? expect.task : undefined;
    const taskJson = task ? JSON.stringify(task) : null;
    addMember.run(item, id, at, expect.kind, task?.hash ?? "", taskJson, clusters.next().value, JSON.stringify(tags));
  });
  return id;
}

function registerPanel(store: Store, panel: Panel, run: number, subject: StoredGrader["subject"]): StoredPanel {
  const stored = (spec: GraderSpec): StoredGrader =>
    graderOf(spec).knowsModel
      ? { ...spec, subject, id: idFor(store, "graders", fingerprint([graderIdentity(spec), subject])) }
      : { ...spec, id: idFor(store, "graders", graderIdentity(spec)) };
  return { ...panel, run, voters: panel.voters.map(stored), screen: panel.screen && stored(panel.screen) };
}

/** Purged attempts can't be graded again, so a grader's earlier version stays beside the new one, under another name. */
function superseded(kept: StoredPanel[], own: StoredPanel[]): StoredPanel[] {
  const votersOf = (panel: StoredPanel): string =>
    gradersOn(panel)
      .map(({ id }) => id)
      .join();
  return kept
    .filter((old) => own.some((panel) => panel.name === old.name && votersOf(panel) !== votersOf(old)))
    .map((old) => ({ ...old, name: `${old.name} (run ${old.run})` }));
}

/**
 * Records a run and gives its cells, each with just this run's panels. The stored cell also keeps the panels of earlier
 * runs, so that a report shows every grader that the folder has.
 */
export function registerPlan(store: Store, plan: Plan, versions: Record<string, string>): Cell[] {
  matchStoredModules(store, plan);
  const verdictsBefore = store.prepare("SELECT coalesce(max(id), 0) FROM verdicts").pluck().get();
  const { study, deviations } = plan;
  const facts = JSON.stringify({ uuid: randomUUID(), study, versions, deviations, verdictsBefore });
  const run = Number(
    store.prepare("INSERT INTO runs (started, facts) VALUES (?, ?)").run(new Date().toISOString(), facts)
      .lastInsertRowid,
  );
  const sequence = study.stopEarly ? { seed: study.shuffle ?? 0 } : undefined;
  const earlier = readCells(store);
  const anyPurged = store.prepare("SELECT 1 FROM purged").get() !== undefined;
  const put = store
    .prepare(
      `INSERT INTO cells (suite, model, condition, run, selection, arm, samples, specs) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET run = excluded.run, selection = excluded.selection, arm = excluded.arm,
         samples = excluded.samples, specs = excluded.specs
       RETURNING id`,
    )
    .pluck();

  return plan.suites.flatMap((suite) => {
    const selection = registerSelection(store, suite);
    const kinds = new Set(suite.items.map((item) => item.expect.kind));
    const applies = ({ voters }: StoredPanel): boolean =>
      voters.some((voter) => graderOf(voter).grades.some((kind) => kinds.has(kind)));
    const shared = {
      suite: suite.name,
      selection,
      selectionHash: suite.hash,
      facts: suite.facts,
      samples: plan.samples,
    };
    return plan.models.flatMap((model, place) =>
      plan.conditions
        .filter((condition) => isAsked(suite, condition))
        .map((condition): Cell => {
          const { name, ...way } = condition;
          // Such a table has other replies for another name, even with the same settings.
          const rows = model.conditions ? [name.toLowerCase()] : [];
          const arm = idFor(
            store,
            "arms",
            fingerprint([modelIdentity(model), way, ...toolsKey(suite.items, condition), ...rows]),
          );
          const subject = { model: model.name, condition: name };
          const own = plan.panels.map((panel) => registerPanel(store, panel, run, subject)).filter(applies);
          const before = earlier.find(
            (cell) => cell.suite === suite.name && cell.model.name === model.name && cell.condition.name === name,
          );
          const kept = before?.arm === arm ? before.panels.filter(applies) : [];
          const byName = new Map(
            [...kept, ...(anyPurged ? superseded(kept, own) : []), ...own].map((panel) => [panel.name, panel]),
          );
          const specs = JSON.stringify({ model, condition, place, sequence, panels: [...byName.values()] });
          const id = put.get(suite.name, model.name, name, run, selection, arm, plan.samples, specs) as number;
          return { ...shared, id, model, condition, sequence, panels: own, run, arm };
        }),
    );
  });
}
