// Of the four readers tried, csv-parse alone takes several kinds of line end, a separator such as ", " and a cap on a
// row's cells. Papa Parse and uDSV allow one kind of line end in a file, and d3-dsv passes over a broken quote.
import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../core/errors.ts";
import { MAX_COLUMNS, overLimit } from "./file.ts";
import { type EachRow, filledWidth, findHeader, type GridRow, gridTable, HEAD_ROWS, type Header } from "./grid.ts";
import type { DataTable, Wanted } from "./header.ts";

/** A spreadsheet may pad rows with empty cells, up to its own width. */
const SHEET_COLUMNS = 16_384;

interface Dialect {
  /** Absent in a file of one column, whose text may hold any separator. */
  separator?: string;
  /** A space after the separator is part of it, as in "id, prompt". */
  spaced?: boolean;
}

function lineBreaks(text: string): number {
  return text.match(/\r\n?|\n/g)?.length ?? 0;
}

/** The place just after the quote that closes the one at `open`, or 0. */
function endOfQuotes(text: string, open: number): number {
  let at = text.indexOf('"', open + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at + 1;
}

/**
 * Rewrites two things that people type and RFC 4180 lacks: spaces round a quoted cell, and quotes round only a cell's
 * first words, which are text. It ends the text at a quote that nothing closes, for the parser to report.
 */
function withStandardQuotes(text: string, { separator = "\n", spaced }: Dialect): string {
  const cellEnds = `\\r\\n\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
  // It finds a quote and then looks back to the cell's start, which is far quicker than trying every place.
  const openingQuote = new RegExp(`"(?<=(?<![^${cellEnds}])([^\\S${cellEnds}]*)")`, "g");
  const restOfCell = new RegExp(`[^${cellEnds}]*`, "y");
  const restFrom = (at: number): string => {
    restOfCell.lastIndex = at;
    return restOfCell.exec(text)?.[0] ?? "";
  };
  let rewritten = "";
  let copied = 0;
  for (let found = openingQuote.exec(text); found; found = openingQuote.exec(text)) {
    const open = found.index;
    const start = open - (found[1]?.length ?? 0);
    const close = endOfQuotes(text, open);
    const after = restFrom(close);
    const isQuoted = /^ *$/.test(after);
    let cell = text.slice(open, close);
    if (close === 0 || (!isQuoted && lineBreaks(cell) > 0)) return `${rewritten}${text.slice(copied, start)}"`;
    let end = close + after.length;
    if (!isQuoted) {
      const words = restFrom(start);
      const padding = spaced && text.startsWith(`${separator} `, start - 1) ? 1 : 0;
      cell = `"${words.slice(padding).replaceAll('"', '""')}"`;
      end = start + words.length;
    }
    openingQuote.lastIndex = end;
    if (cell === text.slice(start, end)) continue;
    rewritten += text.slice(copied, start) + cell;
    copied = end;
  }
  return rewritten + text.slice(copied);
}

function rowsOf(path: string, typed: string, dialect: Dialect): EachRow {
  const { separator = "\n", spaced } = dialect;
  const text = withStandardQuotes(typed, dialect);
  return (visit) => {
    // The parser's own count of lines takes a CRLF inside quotes for two.
    let line = 1;
    let emptyLines = 0;
    try {
      parse(text, {
        delimiter: spaced ? [`${separator} `, separator] : separator,
        record_delimiter: ["\r\n", "\n", "\r"],
        relax_quotes: true,
        relax_column_count: true,
        skip_empty_lines: true,
        ignore_last_delimiters: SHEET_COLUMNS + 1,
        on_record(values: string[], { empty_lines }) {
          if (values.length > SHEET_COLUMNS) throw overLimit(path, MAX_COLUMNS, "columns");
          // With one column, an empty line is how a spreadsheet saves an empty cell.
          if (empty_lines > emptyLines && !dialect.separator) visit({ line, values: [] });
          line += empty_lines - emptyLines;
          emptyLines = empty_lines;
          visit({ line, values });
          line += 1 + lineBreaks(values.join());
          return null;
        },
      });
    } catch (error) {
      if (!(error instanceof CsvError && error.code === "CSV_QUOTE_NOT_CLOSED")) throw error;
      throw new InputError(
        `${path}:${1 + lineBreaks(text)}: a double quote opens a cell and nothing closes it. ` +
          'Close it, and write each quote inside it twice ("").',
      );
    }
  };
}

function headOf(eachRow: EachRow): GridRow[] {
  const head: GridRow[] = [];
  try {
    eachRow((row) => {
      if (filledWidth(row.values) > 0) head.push(row);
      if (head.length === HEAD_ROWS) throw new InputError("the head is complete");
    });
  } catch (error) {
    // A wrong separator can unbalance the quotes. With the right one, the full reading meets that error again.
    if (!(error instanceof InputError)) throw error;
  }
  return head;
}

/** The header shows whether there is a separator at all, and whether a space is part of it. */
function dialectOf(separator: string, { cells, names }: Header): Dialect {
  if (cells === 1) return {};
  return {
    separator,
    spaced: names.length > 1 && names.every((name, at) => name === (at > 0 ? " " : "") + name.trim()),
  };
}

export function delimitedTable(path: string, whole: string, wanted: Wanted): DataTable {
  const declared = /^"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])/i.exec(whole);
  const text = whole.slice(declared?.[0].length ?? 0);
  const readings = (declared?.[1] ? [declared[1]] : [",", "\t", ";", "|"]).map((separator) => ({
    separator,
    header: findHeader(headOf(rowsOf(path, text, { separator })), wanted),
  }));
  const { separator, header } = readings.reduce((a, b) => ((b.header?.fit ?? -1) > (a.header?.fit ?? -1) ? b : a));
  const eachRow = rowsOf(path, text, header ? dialectOf(separator, header) : { separator });
  // With no header, a broken quote is the likely cause, and reading on reports it.
  if (!header) eachRow(() => {});
  return gridTable(path, header, eachRow, wanted);
}
