import { stringify } from "csv-stringify/sync";
import { markdownSafe, terminalSafe } from "./escape.ts";
import { latexTables } from "./latex.ts";

export type TableCell = string | number | undefined;

/** A table to show. Every format escapes its cells, so they may hold anyone's text. */
export interface Table {
  /** For `--table` and its LaTeX label. The default is its title. */
  name?: string;
  title?: string;
  columns: string[];
  rows: TableCell[][];
  /** How many columns at the left name a row. The default is 1. */
  keyColumns?: number;
  /** How many rows at the end sum up the others. */
  footRows?: number;
  notes?: string[];
}

export const TABLE_FORMATS = ["text", "md", "csv", "latex"] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

function escaped(table: Table, safe: (text: string) => string): string[][] {
  return [table.columns, ...table.rows].map((row) => row.map((cell) => safe(String(cell ?? ""))));
}

function asText(table: Table): string[] {
  const cells = escaped(table, (text) => terminalSafe(text.replace(/\s+/g, " ")));
  const widths = table.columns.map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const lines = [cells[0] ?? [], widths.map((width) => "-".repeat(width)), ...cells.slice(1)].map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
  return [...(table.title ? [table.title] : []), ...lines, ...(table.notes ?? [])];
}

function asMarkdown(table: Table): string[] {
  const [head = [], ...body] = escaped(table, markdownSafe);
  return [
    ...(table.title ? [`## ${markdownSafe(table.title)}`, ""] : []),
    ...[head, head.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`),
    ...(table.notes ?? []).flatMap((note) => ["", markdownSafe(note)]),
  ];
}

/** CSV holds the header and rows alone, with a quote mark before text that a spreadsheet would run as a formula. */
function asCsv(table: Table): string[] {
  const string = (value: string): { value: string; escape_formulas: boolean } => ({
    value,
    escape_formulas: !/^-\d+(?:\.\d+)?%?$/.test(value),
  });
  return [stringify([table.columns, ...table.rows], { escape_formulas: true, cast: { string } }).replace(/\n$/, "")];
}

const RENDERERS = { text: asText, md: asMarkdown, csv: asCsv, latex: (table: Table) => [latexTables([table])] };

export function renderTable(table: Table, format: TableFormat): string {
  return RENDERERS[format](table).join("\n");
}

export function renderTables(tables: Table[], format: TableFormat): string {
  return format === "latex" ? latexTables(tables) : tables.map((table) => renderTable(table, format)).join("\n\n");
}
