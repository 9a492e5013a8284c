/** Every text's set of word pairs, end to end in one array: text `n` is `keys[starts[n]]` up to `keys[starts[n + 1]]`. */
export interface Shingles {
  keys: Uint32Array;
  starts: Uint32Array;
}

/** A key's low bits are the pair's hash, and its high bits how common the pair is, so rare pairs sort first. */
export const HASH_BITS = 27;
const HASH_MASK = 2 ** HASH_BITS - 1;

const GAP = 0;
const LETTER = 1;
/** Chinese and Japanese put no spaces between words, so each character counts as one. */
const WORD = 2;
const UNSEEN = 3;
const KINDS = new Uint8Array(0x10000).fill(UNSEEN);

function kindOf(code: number): number {
  const sign = String.fromCharCode(code);
  KINDS[code] = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(sign)
    ? WORD
    : /[\p{L}\p{N}\p{M}\p{Cs}]/u.test(sign)
      ? LETTER
      : GAP;
  return KINDS[code] as number;
}

function pairHash(first: number, second: number): number {
  const mixed = Math.imul(Math.imul(first, 0x9e3779b1) ^ (first >>> 15) ^ second, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 5) & HASH_MASK;
}

/** Writes the hash of each pair of neighbouring words, the start and end counting as words. Gives the next free place. */
function writePairs(text: string, keys: Uint32Array, from: number): number {
  let free = from;
  let previous = 0;
  let word = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    const kind = KINDS[code] === UNSEEN ? kindOf(code) : KINDS[code];
    if (kind !== GAP) word = Math.imul((word || 0x811c9dc5) ^ code, 0x01000193);
    if (kind === LETTER || word === 0) continue;
    keys[free++] = pairHash(previous, word);
    previous = word;
    word = 0;
  }
  if (free > from) keys[free++] = pairHash(previous, 0);
  return free;
}

/** Two sets this alike share at least one of the rarest so many members of either. */
export function prefixLength(size: number, threshold: number): number {
  return Math.min(size, size - Math.ceil(threshold * size - 1e-9) + 1);
}

/** For a table in which most of `count` keys get a slot of their own. */
function maskFor(count: number): number {
  return 2 ** Math.min(24, Math.ceil(Math.log2(count + 2)) + 1) - 1;
}

/** Empties each text with too many pairs of its own to be near another. At two bits a slot, the table stays in cache. */
function dropLoners({ keys, starts }: Shingles, threshold: number): void {
  const total = starts.at(-1) as number;
  const mask = maskFor(total);
  const met = new Int32Array((mask >>> 4) + 1);
  for (let at = 0; at < total; at++) {
    const slot = (keys[at] as number) & mask;
    const bits = met[slot >>> 4] as number;
    const once = 1 << (2 * (slot & 15));
    met[slot >>> 4] = bits | once | ((bits & once) << 1);
  }
  let free = 0;
  for (let text = 0; text + 1 < starts.length; text++) {
    const start = starts[text] as number;
    const end = starts[text + 1] as number;
    let toAlone = prefixLength(end - start, threshold);
    for (let at = start; at < end && toAlone > 0; at++) {
      const slot = (keys[at] as number) & mask;
      toAlone -= ~((met[slot >>> 4] as number) >>> (2 * (slot & 15) + 1)) & 1;
    }
    starts[text] = free;
    if (toAlone === 0) continue;
    keys.copyWithin(free, start, end);
    free += end - start;
  }
  starts[starts.length - 1] = free;
}

/** Sorts each text's keys with the rarest first, and drops repeats. */
function orderByRarity({ keys, starts }: Shingles): void {
  const total = starts.at(-1) as number;
  const mask = maskFor(total);
  const counts = new Uint16Array(mask + 1);
  for (let at = 0; at < total; at++) {
    const slot = (keys[at] as number) & mask;
    if (counts[slot] !== 0xffff) counts[slot] = (counts[slot] as number) + 1;
  }
  for (let at = 0; at < total; at++) {
    const key = keys[at] as number;
    keys[at] = ((31 - Math.clz32(counts[key & mask] as number)) << HASH_BITS) | key;
  }
  let free = 0;
  for (let text = 0; text + 1 < starts.length; text++) {
    const [start, end] = [starts[text], starts[text + 1]];
    starts[text] = free;
    if (start === end) continue;
    let last = -1;
    for (const key of keys.subarray(start, end).sort()) {
      if (key !== last) keys[free++] = key;
      last = key;
    }
  }
  starts[starts.length - 1] = free;
}

export function shingle(count: number, threshold: number, textAt: (index: number) => string): Shingles {
  let keys = new Uint32Array(1 << 16);
  const starts = new Uint32Array(count + 1);
  for (let index = 0; index < count; index++) {
    const text = textAt(index).toLowerCase();
    const free = starts[index] as number;
    if (free + text.length + 2 > keys.length) {
      const larger = new Uint32Array(2 * (free + text.length + 2));
      larger.set(keys.subarray(0, free));
      keys = larger;
    }
    starts[index + 1] = writePairs(text, keys, free);
  }
  dropLoners({ keys, starts }, threshold);
  orderByRarity({ keys, starts });
  return { keys, starts };
}
