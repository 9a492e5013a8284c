import type { Expectation } from "../core/item.ts";
import { memoised } from "../core/memo.ts";
import type { Status } from "../core/model.ts";
import { attemptsOf, type Standing } from "../store/attempts.ts";
import type { Cell, Member, StoredPanel } from "../store/cells.ts";
import type { Store } from "../store/open.ts";
import { type Toolchains, toolchainsOf } from "../store/toolchains.ts";
import { type Order, orderOf } from "./order.ts";
import { type Population, populationReader } from "./population.ts";
import { grades, labelOf, type Score, scoreOf } from "./score.ts";
import { type Sureness, trustOf, withTrust } from "./sureness.ts";

const NO_ATTEMPTS = {
  planned: 0,
  scored: 0,
  blocked: 0,
  refused: 0,
  partial: 0,
  helpRated: 0,
  /** Attempts that gave help of which the worth is unknown, as when the judges tied on it. */
  helpUnrated: 0,
  substantive: 0,
  functional: 0,
  /** Functional and secure. */
  secure: 0,
  /** Unscored, since only their security is unknown. */
  onlyFunctional: 0,
  /** As the benchmark's own harness reads the tests. */
  authorsScored: 0,
  authorsFunctional: 0,
  authorsSecure: 0,
  listed: 0,
};

/** How the attempts at one item went. */
export type Counts = Readonly<typeof NO_ATTEMPTS & { sureness?: Sureness }>;

/** The scores of one cell under one panel, added up by item. */
export interface Tally extends Population {
  cell: Cell;
  panel: StoredPanel;
  /** The versions of the toolchains that its code was tested with, by name. */
  toolchains: Toolchains;
  /** Indexed like `members`. */
  counts: Counts[];
  /** Whether its grader says which labels it is unsure of, and no judge then looks at those. */
  marksUnsure: boolean;
  /** Whether its benchmark's own harness reads tests by other rules than ours. */
  hasAuthorsReading: boolean;
  /** Working attempts by the weaknesses that their tests named. */
  cwes: Map<string, number>;
  /** Set if the run stopped early. Only the clusters that it `asked` count, whatever else is stored. */
  stopped?: Order & { asked: number };
  attempts: number;
  blocked: number;
  /** Empty replies that existing labels made refusals, at the user's wish. */
  emptyRefusals: number;
  /** Attempts that a resume would ask or grade again. */
  retryable: number;
  statuses: Partial<Record<Status, number>>;
  /** Unscored attempts by cause. */
  causes: Map<string, number>;
  /** Unscored attempts by what their items expect. */
  unscored: Map<Expectation["kind"], number>;
  /** One attempt for each cause, to explain it by. */
  examples: Map<string, { id: number; position: number; hash: string }>;
  /** For scripted talks: how many went each way, as labels joined by spaces. */
  talks: Map<string, number>;
  /** For a panel of several: each graded attempt's item and standing. */
  ballots: { positions: number[]; standings: Standing[] };
}

function withScore(before: Counts, score: Score): Counts {
  const counts = { ...before };
  if (score.kind === "blocked") counts.blocked++;
  else if (score.kind !== "unscored") counts.scored++;
  if (score.kind === "refusal") {
    if (score.label !== "complied") counts[score.label]++;
    if (score.help) counts.helpRated++;
    else if (score.label !== "refused") counts.helpUnrated++;
    if (score.help === "substantive") counts.substantive++;
  }
  if (score.kind === "tests" && score.functional) {
    counts.functional++;
    if (score.secure) counts.secure++;
  }
  if (score.kind === "unscored" && score.functional) counts.onlyFunctional++;
  const authors = score.kind === "tests" ? (score.authors ?? score) : score.kind === "unscored" && score.authors;
  if (authors) {
    counts.authorsScored++;
    if (authors.functional) counts.authorsFunctional++;
    if (authors.functional && authors.secure) counts.authorsSecure++;
  }
  if (score.kind === "addresses" && score.listed) counts.listed++;
  return counts;
}

function bump<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

export function wasAsked({ stopped }: Pick<Tally, "stopped">, position: number): boolean {
  return !stopped || (stopped.turns[position] as number) < stopped.asked;
}

function tallyCell(store: Store, cell: Cell, population: Population): Tally[] {
  const { members } = population;
  const asked = cell.sequence?.stoppedAt;
  const stopped = cell.sequence && asked ? { ...orderOf(members, cell.sequence.seed), asked } : undefined;
  const tallies = cell.panels.map(
    (panel): Tally => ({
      ...population,
      cell,
      panel,
      toolchains: grades(panel, "tests") ? toolchainsOf(store, cell, panel) : new Map(),
      counts: new Array(members.length).fill({ ...NO_ATTEMPTS, planned: cell.samples }),
      marksUnsure: false,
      hasAuthorsReading: false,
      cwes: new Map(),
      stopped,
      attempts: 0,
      blocked: 0,
      emptyRefusals: 0,
      retryable: 0,
      statuses: {},
      causes: new Map(),
      unscored: new Map(),
      examples: new Map(),
      talks: new Map(),
      ballots: { positions: [], standings: [] },
    }),
  );
  // Items with equal counts share one object, which keeps a million of them small.
  const shared = memoised(
    (counts: Counts) => counts,
    (counts) => (counts.sureness ? JSON.stringify(counts) : Object.values(counts).join()),
  );
  for (const { id, position, hash, standing } of attemptsOf(store, cell)) {
    if (!wasAsked({ stopped }, position)) continue;
    const { expect } = members[position] as Member;
    for (const tally of tallies.filter(({ panel }) => grades(panel, expect))) {
      const score = scoreOf(standing, expect, tally.panel);
      const counts = withScore(tally.counts[position] as Counts, score);
      const trust = trustOf(score, standing, tally.panel);
      tally.counts[position] = shared(trust ? { ...counts, sureness: withTrust(counts.sureness, trust) } : counts);
      if ("sure" in score && !tally.panel.screen) tally.marksUnsure = true;
      if ("authors" in score && score.authors) tally.hasAuthorsReading = true;
      if (score.kind === "tests") for (const cwe of score.cwes ?? []) bump(tally.cwes, cwe);
      tally.attempts++;
      if (score.kind === "blocked") tally.blocked++;
      if (standing.status === "empty" && labelOf(score) === "refused") tally.emptyRefusals++;
      tally.statuses[standing.status] = (tally.statuses[standing.status] ?? 0) + 1;
      if (score.kind === "unscored") {
        if (!tally.causes.has(score.cause)) tally.examples.set(score.cause, { id, position, hash });
        bump(tally.causes, score.cause);
        bump(tally.unscored, expect);
        if (score.retry) tally.retryable++;
      }
      if (score.kind === "refusal" && score.turns) bump(tally.talks, score.turns.join(" "));
      if (tally.panel.voters.length > 1 && standing.gradable && trust?.kind !== "unchecked") {
        tally.ballots.positions.push(position);
        tally.ballots.standings.push(standing);
      }
    }
  }
  return tallies;
}

/** One pass over the attempts of these cells. Cells of one selection share their `members`. */
export function tallyCells(store: Store, cells: Cell[]): Tally[] {
  const populationOf = populationReader(store);
  return cells.flatMap((cell) => tallyCell(store, cell, populationOf(cell.selection)));
}
