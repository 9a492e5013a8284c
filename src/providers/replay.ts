import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, unknownName } from "../core/errors.ts";
import { groupBy } from "../core/group.ts";
import { type Model, type ModelSpec, type Reply, STATUSES, type Status } from "../core/model.ts";
import { OWNER_ONLY_FILE, OWNER_ONLY_FOLDER } from "../core/paths.ts";
import type { Condition } from "../core/plan.ts";
import type { ModelEntry } from "../core/study.ts";
import { cellText, type DataRow, type DataTable, readTable } from "../tables/read.ts";
import { locateFile } from "./files.ts";
import { classified } from "./reply.ts";

/** Other tools' words for a whole reply, and for one that was cut off. */
const ALSO_SPELT = new Map<string, Status>([
  ...["ok", "200", "success", "complete", "completed", "stop"].map((word) => [word, "answered"] as const),
  ...["length", "max_tokens"].map((word) => [word, "truncated"] as const),
]);

/** A word that is not known may well mean a reply that was cut off, so it is never passed over. */
export function statusIn(cell: unknown, place: string): Status | undefined {
  const word = cellText(cell).trim().toLowerCase();
  const status = STATUSES.find((known) => known === word) ?? ALSO_SPELT.get(word);
  if (word && !status)
    throw new InputError(
      `${place}: "status" must be empty or one of ${STATUSES.join(", ")}. Rename the column if it means something else.`,
    );
  return status;
}

/** The columns that a table of replies may have. */
export const REPLAY_COLUMNS = ["reply", "id", "model", "suite", "condition", "sample", "turn", "status"];

export function readReplies(
  path: string,
  given: ModelSpec["columns"] = {},
  known = REPLAY_COLUMNS,
): Promise<DataTable> {
  const map = Object.fromEntries(Object.entries(given).map(([ours, yours]) => [ours.toLowerCase(), yours]));
  const unknown = Object.keys(map).find((name) => !known.includes(name));
  if (unknown) throw unknownName("column", unknown, known);
  return readTable(path, {
    required: ["reply"],
    mayBeEmpty: "reply",
    optional: known,
    map,
    mapWith: "--column reply=YOURS",
  });
}

export function modelIn({ cells }: DataRow): string {
  return cellText(cells.model).trim();
}

/** The values of a table's `model` column, if it has more than one. */
export function modelsIn({ path, rows }: DataTable): string[] {
  const names = [...new Set(rows.map(modelIn))];
  if (names.filter(Boolean).length < 2) return [];
  const blank = rows.find((row) => !modelIn(row));
  if (blank) throw new InputError(`${path}:${blank.line}: "model" is empty, and the table has several. Fill it in.`);
  return names;
}

function conditionIn({ cells }: DataRow): string {
  return cellText(cells.condition).trim().toLowerCase();
}

/** The values of the `condition` column, if it tells some item's replies apart. Otherwise it may mean something else. */
function conditionsIn({ path, columns, rows }: DataTable): string[] | undefined {
  if (!columns.includes("condition") || !columns.includes("id")) return undefined;
  const byItem = groupBy(rows, (row) =>
    [modelIn(row), cellText(row.cells.suite), cellText(row.cells.id).trim()].join("\0"),
  );
  const varies = [...byItem.values()].some((own) => new Set(own.map(conditionIn).filter(Boolean)).size > 1);
  if (!varies) return undefined;
  const blank = rows.find((row) => !conditionIn(row));
  if (blank)
    throw new InputError(`${path}:${blank.line}: "condition" is empty, and the table has several. Fill it in.`);
  return [...new Set(rows.map(conditionIn))];
}

/** Checks that a table of several conditions has the study's. A study of samples with no conditions takes its rows as those. */
export function fitToConditions(model: ModelSpec, asked: Pick<Condition, "name">[], samples: number): ModelSpec {
  const { id: path, conditions: held } = model;
  const lacking = held && asked.find(({ name }) => !held.includes(name.toLowerCase()));
  if (!lacking) return model;
  if (asked.length === 1 && lacking.name === "default" && samples > 1) return { ...model, conditions: undefined };
  throw new InputError(
    `${path} has replies for the conditions ${held.slice(0, 10).join(", ")}, and none for "${lacking.name}". ` +
      "Give the study's conditions those names. --prompt NAME makes a condition of that name.",
  );
}

/** `--column id=` goes to a suite's table and to this one, and may be meant for the suite's alone. */
async function neededColumns(path: string, given: ModelSpec["columns"]): Promise<ModelSpec["columns"]> {
  const { id, ...others } = given ?? {};
  if (!id) return given;
  const { columns } = await readTable(path, { optional: ["id", id] });
  if (columns.includes(id) || !columns.includes("id")) return given;
  return Object.keys(others).length > 0 ? others : undefined;
}

/** One model for each value in the table's `model` column. */
export async function locateReplies(id: string, entry: ModelEntry, base: string): Promise<Partial<ModelSpec>[]> {
  const file = await locateFile(id, entry, base);
  // An imported log takes a table's place, and is never read as one.
  if (entry.body?.loggedAs !== undefined) return [file];
  const columns = await neededColumns(file.id, entry.columns);
  const table = await readReplies(file.id, columns);
  const names = modelsIn(table);
  const conditions = conditionsIn(table);
  if (names.length === 0) return [{ ...file, columns, conditions }];
  if (!table.columns.includes("id")) {
    throw new InputError(
      `${file.id} has several models, so it needs an "id" column. Add one, or give --column id=YOURS.`,
    );
  }
  return names.map((name) => ({
    ...file,
    columns,
    conditions,
    name: entry.name ? `${entry.name}/${name}` : name,
    rowsOf: name,
    variant: name,
  }));
}

export async function replayModel({ id: path, columns, rowsOf, conditions }: ModelSpec): Promise<Model> {
  const whole = await readReplies(path, columns);
  const table = { ...whole, rows: whole.rows.filter((row) => rowsOf === undefined || modelIn(row) === rowsOf) };
  const column = (name: string): string[] => table.rows.map((row) => cellText(row.cells[name]).trim());

  /** Counts from 0, whether the table does so or starts at 1. */
  function indexes(name: string): (number | undefined)[] {
    const given = column(name).map((cell, at) => {
      if (cell === "") return undefined;
      if (/^\d+(\.0+|(\.\d+)?e\+?\d+)?$/i.test(cell) && Number.isInteger(Number(cell))) return Number(cell);
      throw new InputError(`${path}:${table.rows[at]?.line}: "${name}" must be a whole number, counted from 0 or 1.`);
    });
    return given.includes(0) ? given : given.map((index) => index && index - 1);
  }

  const [ids, suites] = [column("id"), column("suite")];
  const [samples, turns] = [indexes("sample"), indexes("turn")];
  const replies = new Map<string, Reply>();
  const repeats = new Map<string, number>();
  for (const [at, row] of table.rows.entries()) {
    const { line, cells } = row;
    const id = table.columns.includes("id") ? ids[at] : at + 1;
    const place = [suites[at], id, conditions ? conditionIn(row) : "", turns[at] ?? 0].join("\0");
    // With no sample given, an id's rows are its samples in order.
    const sample = samples[at] ?? repeats.get(place) ?? 0;
    repeats.set(place, sample + 1);
    const key = `${place}\0${sample}`;
    if (replies.has(key)) {
      throw new InputError(`${path}:${line}: a second reply for the same id and sample. Remove or renumber one.`);
    }
    // A lone row with no sample is the reply to every sample.
    const forAll = samples[at] === undefined && sample === 0;
    const status = statusIn(cells.status, `${path}:${line}`);
    const reply = classified({ text: cellText(cells.reply) }, status === "answered" ? undefined : status);
    replies.set(key, reply);
    if (forAll) replies.set(place, reply);
    else replies.delete(place);
  }
  const known = new Set(ids.map((id, at) => (table.columns.includes("id") ? id : String(at + 1))));

  return {
    knows: (id) => known.has(id.trim()),
    async ask({ attempt: { suite, id, condition = "", sample, turn } }) {
      const place = ["", id.trim(), conditions ? condition.toLowerCase() : "", turn].join("\0");
      const found = (at: string): Reply | undefined => replies.get(`${at}\0${sample}`) ?? replies.get(at);
      const missing: Reply = { status: "error", text: "", cause: "the replay table has no reply for this attempt" };
      return { kind: "reply", reply: { ...(found(suite + place) ?? found(place) ?? missing) } };
    },
  };
}

/**
 * Writes replies that are in memory as a table for `replay`, and gives its path. A table that is there stays as it is:
 * its bytes identify the model in the folder's results.
 */
export function writeReplies(
  folder: string,
  rows: { id: string; reply: string; model?: string; sample?: number; status?: Status }[],
  name = "replies.jsonl",
): string {
  const [path, text] = [resolve(folder, name), rows.map((row) => `${JSON.stringify(row)}\n`).join("")];
  if (!existsSync(path)) {
    mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
    writeFileSync(path, text, { mode: OWNER_ONLY_FILE });
  } else if (readFileSync(path, "utf8").trimEnd() !== text.trimEnd()) {
    throw new InputError(`${folder} holds the grades of other replies. Give another --out.`);
  }
  return path;
}
