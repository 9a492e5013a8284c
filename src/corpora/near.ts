import { type Groups, groups } from "./groups.ts";
import { HASH_BITS, prefixLength, type Shingles } from "./shingles.ts";

/** Two texts are near duplicates when their sets of word pairs have at least this Jaccard similarity. */
export const NEAR = 0.7;

/** Under one word pair, a text is compared with only this many earlier ones. It keeps templated corpora linear. */
const MOST_PER_PAIR = 48;
const MOST_PER_TEXT = 400;
/** After meeting this many texts of its own group, a text has little more to find. */
const MOST_ALREADY_JOINED = 24;

function sharesEnough({ keys, starts }: Shingles, one: number, other: number, threshold: number): boolean {
  let a = starts[one] as number;
  let b = starts[other] as number;
  const endA = starts[one + 1] as number;
  const endB = starts[other + 1] as number;
  let needed = Math.ceil((threshold / (1 + threshold)) * (endA - a + endB - b) - 1e-9);
  while (needed > 0 && endA - a >= needed && endB - b >= needed) {
    const left = keys[a] as number;
    const right = keys[b] as number;
    if (left <= right) a++;
    if (left >= right) b++;
    if (left === right) needed--;
  }
  return needed <= 0;
}

/**
 * Joins near duplicates by prefix filtering (Bayardo, Ma and Srikant, 2007): two sets this alike must share one of
 * their rarest few members, so only those are indexed. Every join is checked in full, so none is false.
 */
export function nearGroups(shingles: Shingles, threshold: number): Groups {
  const { keys, starts } = shingles;
  const count = starts.length - 1;
  const found = groups(count);
  const room = Math.ceil((starts[count] as number) * (1 - threshold)) + 2 * count + 1;
  const mask = 2 ** Math.min(24, Math.ceil(Math.log2(room + 1))) - 1;
  const newest = new Int32Array(mask + 1);
  // Three numbers an entry: the text, its key, and the entry before it in the same slot. Entry 0 ends a chain.
  const entries = new Int32Array(3 * (room + 1));
  const comparedWith = new Int32Array(count).fill(-1);
  let free = 3;
  for (let text = 0; text < count; text++) {
    const start = starts[text] as number;
    const size = (starts[text + 1] as number) - start;
    const prefix = prefixLength(size, threshold);
    let compared = 0;
    let joined = 0;
    for (let at = start; at < start + prefix; at++) {
      const key = keys[at] as number;
      if (key >>> HASH_BITS === 0) continue;
      let entry = newest[key & mask] as number;
      for (let step = 0; entry !== 0 && step < MOST_PER_PAIR; step++, entry = entries[entry + 2] as number) {
        if (compared === MOST_PER_TEXT || joined === MOST_ALREADY_JOINED) break;
        const other = entries[entry] as number;
        if (entries[entry + 1] !== key || comparedWith[other] === text) continue;
        comparedWith[other] = text;
        compared++;
        if (found.find(other) === found.find(text)) joined++;
        else if (sharesEnough(shingles, text, other, threshold)) found.join(text, other);
      }
      entries[free] = text;
      entries[free + 1] = key;
      entries[free + 2] = newest[key & mask] as number;
      newest[key & mask] = free;
      free += 3;
    }
  }
  return found;
}
