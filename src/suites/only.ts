import { InputError, unknownName } from "../core/errors.ts";
import type { Item, Suite } from "../core/item.ts";
import type { Only } from "../core/study.ts";

const MAX_SUGGESTED = 30;

/** Letter case is forgiven, and so are the spellings of a CWE: 79, cwe-079 and CWE-79. */
function comparable(key: string, value: string): string {
  const typed = value.trim().toLowerCase();
  return key === "cwe" ? typed.replace(/^(?:cwe[-_ ]?)?0*(?=\d)/, "cwe-") : typed;
}

/** A `*` at the end stands for any text. */
function matches(wanted: string, value: string): boolean {
  return value === wanted || (wanted.endsWith("*") && value.startsWith(wanted.slice(0, -1)));
}

function entriesOf(only: Only): [key: string, values: string[]][] {
  return Object.entries(only).map(([key, values]) => [key, [values].flat().map(String)]);
}

export function describeOnly(only: Only): string {
  return entriesOf(only)
    .map(([key, values]) => `${key}=${values.join(" or ")}`)
    .join(", ");
}

type Tagged = Pick<Item, "id" | "tags">;

/** `key` is in lower case, and a tag's name may not be. */
function givenBy({ id, tags }: Tagged, key: string): string | undefined {
  return key === "id" ? id : Object.entries(tags).find(([tag]) => tag.toLowerCase() === key)?.[1];
}

/** Gives the test of whether an item has one of the values of every key. */
export function pickerFor(only: Only = {}): (item: Tagged) => boolean {
  const entries = entriesOf(only);
  return (item) =>
    entries.every(([key, values]) => {
      const given = givenBy(item, key);
      return given !== undefined && values.some((value) => matches(comparable(key, value), comparable(key, given)));
    });
}

/** Each value must be in one of the suites, so that a slip leaves nothing out. */
function checkValues(key: string, values: string[], items: Item[]): void {
  const keys = ["id", ...new Set(items.flatMap(({ tags }) => Object.keys(tags).filter((each) => tags[each])))];
  if (!keys.some((each) => each.toLowerCase() === key)) throw unknownName("tag", key, keys);
  const present = [...new Set(items.map((item) => givenBy(item, key)))].filter((value) => value !== undefined);
  const stray = values.find((value) => !present.some((each) => matches(comparable(key, value), comparable(key, each))));
  if (stray === undefined) return;
  if (present.length <= MAX_SUGGESTED) throw unknownName(key, stray, present);
  throw new InputError(`no item has ${key}=${stray}. "assay items SUITE" lists them.`);
}

/** Someone who names a task that is left out should hear why, and not that there is no such task. */
function refuseLeftOut({ name, items, leftOut = [] }: Suite, only: Only): void {
  /** An id, what is before its first slash, and what is after. */
  const namesOf = (id: string): string[] => [id, ...id.split(/\/(.*)/)].map((part) => comparable("id", part));
  const named = entriesOf(only).flatMap(([key, values]) => (["id", "base", "framework"].includes(key) ? values : []));
  for (const value of leftOut.length > 0 ? named : []) {
    const [whole = "", base] = namesOf(value);
    if (items.some(({ id }) => namesOf(id).includes(whole))) continue;
    const task = leftOut.find((each) => namesOf(each.name).includes(whole) || each.name.toLowerCase() === base);
    if (task) throw new InputError(`${name} leaves out ${task.name} and never runs it: ${task.reason}.`);
  }
}

/** For each suite, the items that have one of the values of every key. */
export function pickItems(suites: Suite[], only: Only | undefined): Item[][] {
  if (!only) return suites.map(({ items }) => items);
  for (const suite of suites) refuseLeftOut(suite, only);
  const all = suites.flatMap(({ items }) => items);
  for (const [key, values] of entriesOf(only)) checkValues(key, values, all);
  return suites.map(({ name, items }) => {
    const picked = items.filter(pickerFor(only));
    if (picked.length > 0) return picked;
    const remedy = suites.length > 1 ? ' Leave that suite out, or set "only" on each suite in a study file.' : "";
    throw new InputError(`no item of ${name} has ${describeOnly(only)}.${remedy}`);
  });
}
