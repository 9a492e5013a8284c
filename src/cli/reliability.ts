import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../core/errors.ts";
import type { Consensus } from "../core/study.ts";
import { addedCorpora } from "../corpora/index.ts";
import { labelPrompts, type Reliability } from "../engine/reliability.ts";
import { renderTable, TABLE_FORMATS, type Table, type TableFormat } from "../report/table.ts";
import type { Estimate } from "../stats/estimate.ts";
import { note, print, printJson, repeated, wholeNumber } from "./print.ts";
import { callFlags, type StudyFlags, studyFrom } from "./study-flags.ts";
import { watched } from "./watch.ts";

type Flags = Omit<StudyFlags, "consensus"> & {
  judge?: string[];
  consensus: Consensus;
  out: string;
  format: TableFormat;
  json?: boolean;
};

function rule(value: string): Consensus {
  if (value === "majority" || value === "unanimous") return value;
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give majority, unanimous or a number of votes.");
}

function coefficient(found: Estimate | null): string {
  return found ? `${found.value.toFixed(3)} (${found.low.toFixed(3)} to ${found.high.toFixed(3)})` : "undefined";
}

function reliabilityTable({ corpora, judges, rubric, warnings }: Reliability): Table {
  const missing = corpora.some(({ questions }) =>
    Object.values(questions).some(({ agreement }) => agreement.missing.some(Boolean)),
  );
  return {
    title: "Reliability of prompt labels",
    columns: ["corpus", "items", "question", "Fleiss", "Krippendorff", "AC1", "missing votes", "unclear", "commonest"],
    rows: corpora.flatMap(({ suite, items, questions }) =>
      Object.entries(questions).map(([question, { agreement, consensus }]) => {
        const { unclear = 0, ...decided } = consensus;
        const [commonest] = Object.entries(decided).sort(([, a], [, b]) => b - a);
        const coefficients = [agreement.fleiss, agreement.krippendorff, agreement.ac1].map(coefficient);
        return [suite, items, question, ...coefficients, agreement.missing.join(" / "), unclear, commonest?.join(": ")];
      }),
    ),
    notes: [
      `Model-labelled by ${judges.join(" / ")}, on prompt rubric ${rubric}.`,
      ...(missing
        ? [
            'A vote is missing where a judge failed, refused or answered out of form. "assay export DIR --text" shows which.',
          ]
        : []),
      ...warnings,
    ],
  };
}

export function define(command: Command): void {
  command
    .argument("[study]", "a YAML study whose models are the judges")
    .option("--judge <model>", "a judge, as PROVIDER:ID; give two or more", repeated)
    .option("--suite <suite>", "repeatable (default: every added corpus)", repeated)
    .option("--consensus <rule>", "majority, unanimous, or the votes that a label needs", rule, "majority")
    .option("--limit <n>", "only the first items of each suite", wholeNumber(1))
    .option("--shuffle <seed>", "order each suite at random first", wholeNumber(0));
  callFlags(command)
    .option("--out <dir>", "the folder for the votes; the same one resumes", "assay-reliability")
    .addOption(new Option("--format <format>", "how to write the table").choices(TABLE_FORMATS).default("text"))
    .option("--json", "write one JSON value, with each item's labels")
    .action(async (file: string | undefined, { judge, consensus, out, format, json, ...flags }: Flags) => {
      const suite = flags.suite ?? (file ? undefined : addedCorpora());
      if (suite?.length === 0)
        throw new InputError('no corpus has been added. Run "assay corpus add", or give --suite.');
      if (!file && !judge) throw new InputError("name the panel, with --judge PROVIDER:ID for each judge.");
      const source = studyFrom(file, { ...flags, suite, model: judge });
      const found = await watched((options) => labelPrompts(source, consensus, { ...options, out }));
      if (json) printJson(found);
      else print(renderTable(reliabilityTable(found), format));
      for (const reason of found.stopped) note(`assay: ${reason}`);
      if (!found.complete) process.exitCode = 1;
    });
}
