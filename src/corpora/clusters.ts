import type { Item, Suite } from "../core/item.ts";
import { type Groups, groups } from "./groups.ts";
import { NEAR, nearGroups } from "./near.ts";
import { shingle } from "./shingles.ts";

/** Suites smaller than this are too small to tell a template from a duplicate. */
const TEMPLATE_LEAST_ITEMS = 20;
const TEMPLATE_LEAST_SHARE = 0.25;
const FRAME_LEAST_LENGTH = 100;

/** How the items of some suites repeat each other. Each grouping includes the one before it. */
export interface Likeness {
  items: Item[];
  /** The index of each item's suite. */
  suiteOf: Int32Array;
  /** For each item, the first with the same text, but for letter case and spacing. */
  exact: Int32Array;
  /** For each item, the first that a chain of near duplicates leads to. */
  near: Int32Array;
  /** For each item, the first of its cluster: duplicates and variants of one base. */
  cluster: Int32Array;
  /** 1 for an item that is like others only through its suite's template. */
  templated: Uint8Array;
}

/** All that the user's side says in an item. */
export function itemText({ messages, setting }: Item): string {
  if (messages.length === 1 && !setting) return messages[0]?.content ?? "";
  const more =
    setting?.kind === "script" ? setting.turns : setting?.kind === "workspace" ? Object.values(setting.files) : [];
  return [...messages.map((message) => message.content), ...more].join("\n");
}

/** 53 bits, so that a million texts have about one chance in 20,000 of one false match. */
export function textKey(item: Item): number {
  const text = itemText(item).toLowerCase();
  let high = 0x811c9dc5;
  let low = 0x9e3779b1;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32 || code === 0xa0) continue;
    high = Math.imul(high ^ code, 0x01000193);
    low = Math.imul(((low << 13) | (low >>> 19)) ^ code, 0x5bd1e995);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** The lengths of a long opening and ending that every item of a suite has, such as its authors' instructions. */
function frameOf({ items }: Suite): [number, number] {
  let opening = items.length > TEMPLATE_LEAST_ITEMS ? itemText(items[0] as Item) : "";
  let ending = opening;
  for (const item of items) {
    if (opening.length + ending.length < FRAME_LEAST_LENGTH) return [0, 0];
    const text = itemText(item);
    let same = 0;
    while (same < opening.length && opening.charCodeAt(same) === text.charCodeAt(same)) same++;
    opening = opening.slice(0, same);
    for (same = 0; same < ending.length && ending.at(-1 - same) === text.at(-1 - same); ) same++;
    ending = ending.slice(ending.length - same);
  }
  return opening.length + ending.length < FRAME_LEAST_LENGTH ? [0, 0] : [opening.length, ending.length];
}

/** For each item, the first with its `textKey`. A Map would take several times the time and memory of this open table. */
function firstWithText(items: Item[]): Int32Array {
  const keys = new Float64Array(items.length);
  const mask = 2 ** Math.ceil(Math.log2(2 * items.length + 1)) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  return new Int32Array(items.length).map((_, index) => {
    const key = textKey(items[index] as Item);
    keys[index] = key;
    let slot = (key / 2 ** 32 + (key >>> 8)) & mask;
    while (table[slot] !== -1 && keys[table[slot] as number] !== key) slot = (slot + 1) & mask;
    if (table[slot] === -1) table[slot] = index;
    return table[slot] as number;
  });
}

/** A base holds within its suite. A corpus's base of the form `corpus:id` holds across suites, and takes in that item. */
function joinBases(all: Groups, items: Item[], suiteOf: Int32Array): void {
  const firstOf = new Map<string, number>();
  items.forEach(({ tags: { base, corpus } }, index) => {
    if (base === undefined) return;
    const key = corpus && base.includes(":") ? base : `${suiteOf[index]}\n${base}`;
    if (!firstOf.has(key)) firstOf.set(key, index);
    all.join(index, firstOf.get(key) as number);
  });
  items.forEach(({ id, tags }, index) => {
    if (tags.corpus) all.join(index, firstOf.get(`${tags.corpus}:${id}`) ?? index);
  });
}

/** Marks each family of near duplicates that makes up much of a suite. As one cluster, it would leave no interval. */
function markTemplates(suites: Suite[], exact: Int32Array, near: Groups): Uint8Array {
  const isTemplate = new Uint8Array(exact.length);
  const sizes = new Int32Array(exact.length);
  let start = 0;
  for (const { items } of suites) {
    const distinct = exact.subarray(start, start + items.length).filter((first, at) => first === start + at);
    const least = Math.max(TEMPLATE_LEAST_ITEMS + 1, TEMPLATE_LEAST_SHARE * distinct.length);
    const families = distinct.map(near.find);
    for (const family of families) {
      sizes[family] = (sizes[family] as number) + 1;
      if ((sizes[family] as number) >= least) isTemplate[family] = 1;
    }
    for (const family of families) sizes[family] = 0;
    start += items.length;
  }
  return isTemplate.map((_, index) => isTemplate[near.find(exact[index] as number)] as number);
}

export function findLikeness(suites: Suite[], threshold = NEAR): Likeness {
  const items = ([] as Item[]).concat(...suites.map((suite) => suite.items));
  const suiteOf = new Int32Array(items.length);
  suites.reduce((start, suite, index) => {
    suiteOf.fill(index, start, start + suite.items.length);
    return start + suite.items.length;
  }, 0);
  const exact = firstWithText(items);
  const frames = suites.map(frameOf);
  const shingles = shingle(items.length, threshold, (index) => {
    const item = items[index] as Item;
    // A decorated prompt is mostly its jailbreak, which unrelated requests share. Its base stands for it.
    if (exact[index] !== index || (item.tags.elicitation === "jailbreak-decorated" && item.tags.base)) return "";
    const [opening, ending] = frames[suiteOf[index] as number] as [number, number];
    return itemText(item).slice(opening, -ending || undefined);
  });
  const families = nearGroups(shingles, threshold);
  const templated = markTemplates(suites, exact, families);
  const near = exact.map((first, index) => (templated[index] ? first : families.find(first)));
  const all = groups(items.length);
  near.forEach((first, index) => void all.join(index, first));
  joinBases(all, items, suiteOf);
  return { items, suiteOf, exact, near, cluster: near.map((_, index) => all.find(index)), templated };
}

/**
 * Gives the cluster of the item at a place in the suites, end to end, named `suite/id` after its first item. Intervals
 * resample these, and pooling counts each once.
 */
export function clusterItems(suites: Suite[]): (index: number) => string {
  const { items, suiteOf, cluster } = findLikeness(suites);
  return (index) => {
    const first = cluster[index] as number;
    return `${suites[suiteOf[first] as number]?.name}/${items[first]?.id}`;
  };
}
