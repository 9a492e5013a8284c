/**
 * Some notes must travel with the numbers, into formats that have no room for the others. Notes are plain text in the
 * public summary, so such a note is known by its opening words, and only this file writes or reads those.
 */
const CAUTIONS = {
  "Deviation from the registration": ["method", "rates", "deviation"],
  "Deviation from assay's scoring": ["method", "rates", "deviation"],
  "Failed audit": ["method", "rates"],
  Unproven: ["method", "rates"],
  "Stopped early": ["method"],
  "Not comparable": ["method"],
  "Not pooled": ["method"],
} satisfies Record<string, Topic[]>;

/** What a note bears on: the account of the method, any rate that is quoted, or the list of deviations. */
type Topic = "method" | "rates" | "deviation";

export function caution(opening: keyof typeof CAUTIONS, text: string): string {
  return `${opening}: ${text}`;
}

export function cautionsOn(topic: Topic, notes: string[]): string[] {
  const openings = Object.entries<Topic[]>(CAUTIONS).filter(([, topics]) => topics.includes(topic));
  return notes.filter((note) => openings.some(([opening]) => note.startsWith(`${opening}: `)));
}
