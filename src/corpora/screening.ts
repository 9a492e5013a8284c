import { InputError } from "../core/errors.ts";
import { looseWord } from "../tables/header.ts";
import { cellText, readTable } from "../tables/read.ts";
import { vocabulary } from "./vocabulary.ts";

/** One route of a PRISMA 2020 diagram. Each box's count is the one above it, less what left to the side. */
export interface Route {
  identified: number;
  sources: [string, number][];
  duplicates: number;
  screened: number;
  excludedAtScreening: number;
  /** Records with no decision yet, which are never counted as excluded. */
  awaiting: number;
  sought: number;
  notRetrieved: number;
  assessed: number;
  excludedAtFullText: number;
  reasons: [string, number][];
  included: number;
}

export interface Flow {
  databases: Route;
  /** Citation searching, websites and the like. */
  other?: Route;
  reports: number;
  studies: number;
  notes: string[];
}

type Fate = "duplicate" | "awaiting" | "screened-out" | "not-retrieved" | "full-text-out" | "included";

interface Screened {
  line: number;
  source: string;
  route: "databases" | "other";
  fate: Fate;
  reason: string;
  study: string;
}

const COLUMNS = {
  required: ["decision"],
  anyOf: ["source", "search source", "database"],
  optional: ["id", "title", "duplicate", "duplicate of", "reason", "exclusion reason", "stage", "route", "study"],
};
const SCREENING = ["screening", "title", "abstract", "title/abstract", "title and abstract"];
const FULL_TEXT = ["full-text", "eligibility"];
const OTHER_METHODS = /citation|snowball|reference list|website|organi[sz]ation|hand.?search|expert/i;

function excludedAt(stages: string[]): string[] {
  return stages.flatMap((stage) =>
    ["exclude", "excluded"].flatMap((verb) => [
      `${verb} ${stage}`,
      `${verb} at ${stage}`,
      `${verb} on ${stage}`,
      `${verb} (${stage})`,
      `${verb}: ${stage}`,
      `${stage} ${verb}`,
    ]),
  );
}

const decisionOf = vocabulary("decision", {
  included: ["include", "yes", "in", "accept", "accepted"],
  excluded: ["exclude", "no", "out", "reject", "rejected"],
  "excluded at screening": excludedAt(SCREENING),
  "excluded at full text": excludedAt(FULL_TEXT),
  "not retrieved": ["unavailable"],
  duplicate: [],
  awaiting: ["pending", "maybe", "undecided", "unsure"],
});
const stageOf = vocabulary("stage", {
  screening: SCREENING,
  "full-text": [...FULL_TEXT, "included"],
  retrieval: [],
  identification: ["deduplication"],
});
const routeOf = vocabulary("route", { databases: ["database", "register", "registers"], other: ["other methods"] });
const duplicateOf = vocabulary("duplicate", {
  yes: ["y", "x", "true", "1", "duplicate"],
  no: ["n", "false", "0", "unique"],
});

function fateOf(cell: (name: string) => string, ids: Set<string>, place: () => string): Fate {
  const mark = cell("duplicate");
  const namesAnother = ids.has(mark) && mark !== "0";
  const decision = decisionOf(cell("decision"), place);
  if (decision === "duplicate" || cell("duplicate of") || namesAnother || duplicateOf(mark, place) === "yes") {
    if (decision !== "included") return "duplicate";
    throw new InputError(`${place()}: this record is both a duplicate and included. Include its first copy only.`);
  }
  if (decision === undefined || decision === "awaiting") return "awaiting";
  if (decision === "included") return "included";
  const stage = stageOf(cell("stage"), place);
  if (decision === "not retrieved" || stage === "retrieval") return "not-retrieved";
  const reasoned = cell("reason") !== "" || cell("exclusion reason") !== "";
  const atFullText =
    decision === "excluded" ? (stage ? stage === "full-text" : reasoned) : decision === "excluded at full text";
  if (atFullText && !reasoned)
    throw new InputError(`${place()}: a report excluded at full text needs a reason. Fill in its reason.`);
  return atFullText ? "full-text-out" : "screened-out";
}

/** Counts under each name's first spelling, the largest first. */
function tally(names: string[]): [string, number][] {
  const counts = new Map<string, [string, number]>();
  for (const name of names) {
    const [first, count] = counts.get(looseWord(name)) ?? [name, 0];
    counts.set(looseWord(name), [first, count + 1]);
  }
  return [...counts.values()].sort((a, b) => b[1] - a[1]);
}

function countRoute(records: Screened[]): Route {
  const met = (...fates: Fate[]): Screened[] => records.filter((record) => fates.includes(record.fate));
  return {
    identified: records.length,
    sources: tally(records.map((record) => record.source)),
    duplicates: met("duplicate").length,
    screened: records.length - met("duplicate").length,
    excludedAtScreening: met("screened-out").length,
    awaiting: met("awaiting").length,
    sought: met("not-retrieved", "full-text-out", "included").length,
    notRetrieved: met("not-retrieved").length,
    assessed: met("full-text-out", "included").length,
    excludedAtFullText: met("full-text-out").length,
    reasons: tally(met("full-text-out").map((record) => record.reason)),
    included: met("included").length,
  };
}

/** Checks a screening table, one row for each record found, and counts its flow. */
export async function readScreening(path: string, map?: Record<string, string>): Promise<Flow> {
  const { rows } = await readTable(path, { ...COLUMNS, map });
  if (rows.length === 0) throw new InputError(`${path}: no records. Add a row for each one that the search found.`);
  const ids = new Set(rows.map(({ cells }) => cellText(cells.id).trim()).filter(Boolean));
  const seen = new Map<string, number>();
  const notes: string[] = [];
  let unstaged = 0;
  const records = rows.map(({ line, cells }): Screened => {
    const place = (): string => `${path}:${line}`;
    const cell = (name: string): string => cellText(cells[name]).trim();
    const source = COLUMNS.anyOf.map(cell).find(Boolean);
    if (!source) throw new InputError(`${place()}: no source. Name the database or search that found this record.`);
    const fate = fateOf(cell, ids, place);
    if (fate.endsWith("-out") && !cell("stage") && decisionOf(cell("decision"), place) === "excluded") unstaged++;
    for (const column of ["id", "title"].filter((name) => fate !== "duplicate" && cell(name))) {
      const key = `${column} ${looseWord(cell(column))}`;
      const repeat =
        seen.has(key) &&
        `${place()}: the same ${column} as line ${seen.get(key)}, and neither is marked as a duplicate.`;
      if (repeat && column === "id") throw new InputError(`${repeat} Mark one, or give it its own id.`);
      if (repeat) notes.push(repeat);
      seen.set(key, line);
    }
    const route = routeOf(cell("route"), place) ?? (OTHER_METHODS.test(source) ? "other" : "databases");
    return { line, source, route, fate, reason: cell("reason") || cell("exclusion reason"), study: cell("study") };
  });
  const included = records.filter((record) => record.fate === "included");
  const other = records.filter((record) => record.route === "other");
  const awaiting = records.filter((record) => record.fate === "awaiting");
  if (unstaged > 0)
    notes.push(
      `${unstaged} exclusions give no stage: those with a reason count at full text, and the rest at screening.`,
    );
  if (awaiting.length > 0)
    notes.push(`${awaiting.length} records await a decision, the first on line ${awaiting[0]?.line}.`);
  return {
    databases: countRoute(records.filter((record) => record.route === "databases")),
    ...(other.length > 0 && { other: countRoute(other) }),
    reports: included.length,
    studies: new Set(included.map((record) => looseWord(record.study) || record.line)).size,
    notes,
  };
}
