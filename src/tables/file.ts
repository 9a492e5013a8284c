import { readFileSync, statSync } from "node:fs";
import { InputError } from "../core/errors.ts";

/** V8 holds at most 512 Mi characters in a string. */
export const MAX_BYTES = 500_000_000;
export const MAX_ROWS = 2_000_000;
export const MAX_COLUMNS = 2_000;
export const MAX_CELLS = 40_000_000;

export function overLimit(path: string, limit: number, unit: string): InputError {
  return new InputError(
    `${path}: over the limit of ${limit.toLocaleString("en")} ${unit}. Split it into smaller files.`,
  );
}

export function checkShape(path: string, rows: number, columns: number): void {
  if (rows > MAX_ROWS) throw overLimit(path, MAX_ROWS, "rows");
  if (columns > MAX_COLUMNS) throw overLimit(path, MAX_COLUMNS, "columns");
  if (rows * columns > MAX_CELLS) throw overLimit(path, MAX_CELLS, "cells");
}

export function readBytes(path: string): Buffer {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new InputError(`${path}: no such file. Check the path.`);
  if (found.isDirectory()) throw new InputError(`${path}: this is a folder. Give the path of a file.`);
  if (found.size > MAX_BYTES) throw overLimit(path, MAX_BYTES / 1e6, "MB");
  return readFileSync(path);
}

/** UTF-8 text, without its byte order mark. */
export function readText(path: string): string {
  const bytes = readBytes(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(`${path}: this is not UTF-8 text. Save it as UTF-8 (in Excel, as "CSV UTF-8" or .xlsx).`);
  }
}

/** Text pasted from a chat keeps its code fence. The first line is left empty, so that line numbers hold. */
export function unfenced(text: string): string {
  if (!text.startsWith("```")) return text;
  const body = text.trimEnd();
  return body.endsWith("\n```") ? body.slice(body.indexOf("\n"), -3) : text;
}
