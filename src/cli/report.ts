import { type Command, Option } from "commander";
import { sortSummary } from "../analysis/sort.ts";
import { type Summary, summarise } from "../analysis/summary.ts";
import { InputError } from "../core/errors.ts";
import { DEFAULT_OUT } from "../core/paths.ts";
import { chooseNamed, named } from "../report/names.ts";
import { renderSummary } from "../report/render.ts";
import { renderTable, TABLE_FORMATS, type Table } from "../report/table.ts";
import { summaryTables } from "../report/tables.ts";
import { shownTagTables } from "../report/tag-tables.ts";
import { FIGURE_FORMATS, writeFigures } from "./figure-files.ts";
import { note, ownerOnlyOutput, print, printJson, repeated, wholeNumber } from "./print.ts";

const FORMATS = [...TABLE_FORMATS, "html", "json", "junit", "methods", "bibtex"] as const;

interface Flags {
  format: (typeof FORMATS)[number];
  json?: boolean;
  k?: number[];
  text?: boolean;
  by?: string[];
  metric?: string[];
  bound?: "low" | "high";
  sort?: string;
  decimals?: number;
  list?: boolean;
  table?: string;
  figure?: string;
  figures?: string;
  figureFormat: (typeof FIGURE_FORMATS)[number];
}

function tablesOf(summary: Summary, { k, decimals }: Flags): (Table & { name: string })[] {
  return named([...shownTagTables(summary, decimals), ...summaryTables(summary, { full: true, k, decimals })]);
}

async function figuresOf(summary: Summary): Promise<{ name: string; svg: string }[]> {
  return (await import("../report/figures/index.ts")).figuresOf(summary);
}

async function renderOne(table: Table, format: Flags["format"]): Promise<string> {
  switch (format) {
    case "json":
      return JSON.stringify(table, null, 2);
    case "html":
      return (await import("../report/html.tsx")).renderHtmlTable(table);
    case "junit":
    case "methods":
    case "bibtex":
      throw new InputError(`--format ${format} has no tables. Leave out --table, or choose another format.`);
    default:
      return renderTable(table, format);
  }
}

async function render(dir: string, summary: Summary, flags: Flags): Promise<string> {
  const { format, k, text, decimals, table } = flags;
  if (table !== undefined) return renderOne(chooseNamed("table", table, tablesOf(summary, flags)), format);
  switch (format) {
    case "json":
      return JSON.stringify(summary, null, 2);
    case "html":
      if (text) ownerOnlyOutput();
      return (await import("../report/html.tsx")).renderHtml(dir, summary, { text, decimals });
    case "junit":
      return (await import("../report/junit.ts")).renderJunit(summary);
    case "methods":
      return (await import("../report/methods.ts")).methodsParagraph(summary);
    case "bibtex":
      return (await import("../report/citations.ts")).citationsOf(summary.provenance);
    default:
      return renderSummary(summary, format, { full: true, k, decimals });
  }
}

async function list(summary: Summary, flags: Flags): Promise<void> {
  const tables = tablesOf(summary, flags).map(({ name }) => name);
  const figures = (await figuresOf(summary)).map(({ name }) => name);
  if (flags.format === "json") printJson({ tables, figures });
  else print([...tables.map((name) => `--table ${name}`), ...figures.map((name) => `--figure ${name}`)].join("\n"));
}

async function draw(summary: Summary, { figure, figures: folder = ".", figureFormat }: Flags): Promise<void> {
  const all = await figuresOf(summary);
  const paths = writeFigures(figure === undefined ? all : [chooseNamed("figure", figure, all)], folder, figureFormat);
  note(figure === undefined ? `Wrote ${paths.length} figures to ${folder}.` : `Wrote ${paths[0]}.`);
}

async function report(dir: string, given: Flags): Promise<void> {
  const flags: Flags = given.json ? { ...given, format: "json" } : given;
  const { k, by, metric, bound, sort, format, figure, figures } = flags;
  if ((metric || bound) && !by)
    throw new InputError("--metric and --bound apply to the tables of --by. Add --by TAG, or --by suite.");
  if (given.figureFormat !== "svg" && !figure && !figures) {
    throw new InputError("--figure-format needs --figure NAME or --figures DIR.");
  }
  const unsorted = summarise(dir, { k, by, metrics: metric, bound });
  const summary = sort === undefined ? unsorted : sortSummary(unsorted, sort);
  if (flags.list) return list(summary, flags);
  const wantsOnlyFigure = figure !== undefined && flags.table === undefined && format === "text";
  if (!wantsOnlyFigure) {
    const rendered = await render(dir, summary, flags);
    if (rendered) print(rendered);
    else if (format === "bibtex") note("No suite of this run is from a corpus or a benchmark with a citation.");
    else note("No suite with these tags has a metric to show.");
  }
  if (flags.text && format !== "html") {
    note('--text changes only --format html. "assay export --text" also gives the transcripts.');
  }
  if (figure !== undefined || figures) await draw(summary, flags);
}

export function define(command: Command): void {
  command
    .argument("[dir]", "the folder of a run", DEFAULT_OUT)
    .addOption(new Option("--format <format>", "how to write it").choices(FORMATS).default("text"))
    .option("--k <n>", "also give func@k and func-sec@k for this k; repeatable", (value, earlier: number[] = []) => [
      ...earlier,
      ...value.split(",").map(wholeNumber(1)),
    ])
    .option("--by <tag>", "give models by the groups of this tag, or by suite; repeat it to cross tags", repeated)
    .option("--metric <name>", "with --by, the metric to show; repeatable", repeated)
    .addOption(
      new Option("--bound <side>", "with --by, count attempts with no score as misses (low) or hits (high)").choices([
        "low",
        "high",
      ]),
    )
    .option("--sort <order>", 'order the models by "name", or by a metric from the highest')
    .option("--decimals <n>", "decimal places in the results and the tables by tag (default: 1)", wholeNumber(0, 6))
    .option("--list", "name the tables and figures")
    .option("--table <name>", "write only this table")
    .option("--figure <name>", "write only this figure, here or in the folder of --figures")
    .option("--figures <dir>", "also write the figures there")
    .addOption(new Option("--figure-format <format>", "how to write figures").choices(FIGURE_FORMATS).default("svg"))
    .option("--text", "in HTML, include malicious prompts and their replies")
    .option("--json", "write one JSON value")
    .action(report);
}
