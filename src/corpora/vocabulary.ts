import { InputError } from "../core/errors.ts";
import { looseName, looseWord } from "../tables/header.ts";

/** Reads a cell as one of a few values, by any of its spellings. An empty cell gives nothing. */
export type Vocabulary<T> = (cell: string, place: () => string) => T | undefined;

export function vocabulary<T extends string>(column: string, spellings: Record<T, string[]>): Vocabulary<T> {
  const values = Object.keys(spellings) as T[];
  const known = new Map(
    values.flatMap((value) => [value, ...spellings[value]].map((word) => [looseName(word), value])),
  );
  return (cell, place) => {
    if (cell === "") return undefined;
    const value = known.get(looseWord(cell));
    if (value || looseName(cell) === "") return value;
    // A long value may be a prompt that slipped into this column.
    const shown = /^\S{1,24}$/.test(cell.trim()) ? `"${cell.trim()}"` : "this value";
    throw new InputError(`${place()}: ${column} cannot be ${shown}. Use one of: ${values.join(", ")}.`);
  };
}
