import { extname } from "node:path";
import { readBytes, readText, unfenced } from "./file.ts";
import type { DataTable, Wanted } from "./header.ts";

export type { DataRow, DataTable, Wanted } from "./header.ts";

/**
 * Reads CSV, TSV, JSON, JSON Lines, XLSX or Parquet, by the file's ending; any other ending is delimited text.
 * Wanted columns are keyed by our name, and the others by their header. Each format is loaded only when it is met.
 */
export async function readTable(path: string, options: Wanted = {}): Promise<DataTable> {
  switch (extname(path).toLowerCase()) {
    case ".xlsx":
    case ".xlsm":
      return (await import("./xlsx.ts")).xlsxTable(path, readBytes(path), options);
    case ".parquet":
      return (await import("./parquet.ts")).parquetTable(path, readBytes(path), options);
    case ".json":
    case ".jsonl":
    case ".ndjson":
      return (await import("./json.ts")).jsonTable(path, unfenced(readText(path)), options);
    default:
      return (await import("./delimited.ts")).delimitedTable(path, unfenced(readText(path)), options);
  }
}

/** A cell as text, never trimmed. A missing cell is empty, and a list or an object is JSON. */
export function cellText(value: unknown): string {
  if (typeof value === "string") return value;
  if (value === undefined || value === null) return "";
  if (value instanceof Date) return (value.toJSON() ?? "").replace("T00:00:00.000Z", "");
  if (typeof value !== "object") return String(value);
  return JSON.stringify(value, (_key, part) => (typeof part === "bigint" ? String(part) : part));
}
