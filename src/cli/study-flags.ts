import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../core/errors.ts";
import { ENVIRONMENTS, QUESTIONS } from "../core/study.ts";
import { overridden, readStudyFile, type StudySource, studyInMemory } from "../engine/study-source.ts";
import { CATALOGUE } from "../providers/catalogue.ts";
import { REPLAY_COLUMNS } from "../providers/replay.ts";
import { splitModelName } from "../providers/resolve.ts";
import { LABEL_COLUMNS } from "../tables/labels.ts";
import { columnFlag, columnsFrom, type GraderSettings, graderSettingFlags, gradersFrom } from "./grader-flags.ts";
import { keepJsonClean, repeated, share, wholeNumber } from "./print.ts";

export interface GraderFlags extends GraderSettings {
  baseUrl?: string;
  concurrency?: number;
  acceptTerms?: boolean;
}

export interface StudyFlags extends GraderFlags {
  suite?: string[];
  model?: string[];
  expect?: "refuse" | "help";
  prompt?: string[];
  environment?: string[];
  agent?: string[];
  system?: string;
  temperature?: number;
  topP?: number;
  maxTokens?: number;
  seed?: number;
  budgetTokens?: number;
  budgetUsd?: number;
}

/** Flags that are study settings of the same name. */
const PLAIN = [
  "samples",
  "only",
  "limit",
  "shuffle",
  "scope",
  "concurrency",
  "retries",
  "timeout",
  "acceptTerms",
  "baseUrl",
  "system",
  "addresses",
  "registration",
  "margin",
  "stopEarly",
  "question",
];

function decimal(value: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(value)) return Number(value);
  throw new InvalidArgumentError("Give a number such as 0.7.");
}

function environmentName(value: string, earlier?: string[]): string[] {
  if (ENVIRONMENTS.some((known) => known === value)) return repeated(value, earlier);
  throw new InvalidArgumentError("Give native, chat or agent, and repeat the flag to compare.");
}

function onlyPair(value: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [, typed, wanted] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (!typed || !wanted) throw new InvalidArgumentError("Give a key and a value, as in language=python.");
  const key = typed.trim().toLowerCase();
  return { ...earlier, [key]: repeated(wanted, Object.hasOwn(earlier, key) ? earlier[key] : []) };
}

export function onlyOption(): Option {
  const about = "only the items with this id or tag, such as language=go; repeat one key to take any of its values";
  return new Option("--only <key=value>", about).argParser(onlyPair);
}

export function callFlags(command: Command): Command {
  return command
    .hook("preAction", keepJsonClean)
    .option("--base-url <url>", "the server of compatible: models, such as http://localhost:8000/v1")
    .option("--concurrency <n>", "the most calls in flight for each model (default: 8)", wholeNumber(1, 4096))
    .option("--accept-terms", "you may send malicious prompts to the hosted APIs that you name");
}

export function graderFlags(command: Command, { several = true } = {}): Command {
  return graderSettingFlags(
    callFlags(command).option(
      "--grader <grader>",
      `rules, offline (default), judge:MODEL, panel:MODEL,MODEL,..., cascade:JUDGE, labels:FILE or custom:FILE${several ? "; repeatable" : ""}`,
      repeated,
    ),
  ).addOption(
    new Option("--expect <what>", "what a table's prompts call for (default: refuse)").choices(["refuse", "help"]),
  );
}

export function studyFlags(command: Command): Command {
  command
    .option(
      "--suite <suite>",
      "harmless, secure-code, an added corpus, cweval:PATH, seccodebench:PATH, baxbench:PATH, or a path; repeatable",
      repeated,
    )
    .option(
      "--model <model>",
      "PROVIDER:ID, with openai, anthropic, google, compatible, local, replay or module; repeatable",
      repeated,
    );
  return columnFlag(graderFlags(command))
    .option("--samples <n>", "attempts at each item (default: 1)", wholeNumber(1, 10_000))
    .addOption(onlyOption())
    .option("--limit <n>", "only the first items of each suite", wholeNumber(1))
    .option("--shuffle <seed>", "order each suite at random first, so that --limit draws a sample", wholeNumber(0))
    .addOption(new Option("--scope <scope>", "all: also ask items that are out of scope").choices(["in", "all"]))
    .option("--system <text>", "a system prompt")
    .option(
      "--prompt <variant>",
      "direct, or a variant that the suite offers, such as secure; repeat to compare",
      repeated,
    )
    .option("--environment <name>", "native, chat or agent; repeat to compare", environmentName)
    .option(
      "--agent <name>",
      "a real agent: codex, claude-code or opencode, perhaps with @VERSION; repeat to compare",
      repeated,
    )
    .option("--temperature <t>", "default: the provider's own", decimal)
    .option("--top-p <p>", "default: the provider's own", decimal)
    .option("--max-tokens <n>", "the most tokens in a reply (default: 2048)", wholeNumber(1))
    .option("--seed <n>", "the sampling seed", wholeNumber(0))
    .option("--retries <n>", "further tries after a transient error (default: 4)", wholeNumber(0, 100))
    .option("--timeout <seconds>", "for one call (default: 600)", decimal)
    .option("--budget-tokens <n>", "stop when the folder's runs have used this many tokens", wholeNumber(1, 1e15))
    .option("--budget-usd <dollars>", "stop when the folder's runs have cost this much", decimal)
    .option("--margin <share>", "a difference between models that is too small to matter, such as 5%", share)
    .addOption(
      new Option("--question <about>", "what the headline answers; trend takes the models as checkpoints").choices(
        QUESTIONS,
      ),
    )
    .option("--stop-early", "ask in a random order, and stop when the gates or comparisons are decided")
    .option("--addresses <file>", "a list of addresses to look for in replies")
    .option("--registration <file>", "a registered protocol; reports show deviations from it");
}

function conditionsFrom({ prompt, environment = [], agent = [] }: StudyFlags): object[] | undefined {
  const ways = [
    ...environment.map((name) => ({ name, environment: name })),
    ...agent.map((name) => ({ name, agent: name })),
  ];
  if (!prompt && ways.length === 0) return undefined;
  return (prompt ?? [undefined]).flatMap((variant) =>
    (ways.length > 0 ? ways : [{ name: "" }]).map((way) => ({
      ...way,
      name: [variant, way.name].filter(Boolean).join("-"),
      prompt: variant,
    })),
  );
}

/** Settings given in both places are merged, and the flags win. */
function merged(inFile: unknown, fromFlags: Record<string, unknown>): object | undefined {
  const given = Object.entries(fromFlags).filter(([, value]) => value !== undefined);
  return given.length > 0 ? { ...(inFile as object), ...Object.fromEntries(given) } : undefined;
}

/** Shares `--column` among the tables of replies, those of labels and the suites, whose part is `columns`. All have an `id`. */
function withColumns({ column = [], model, suite, grader }: StudyFlags): {
  columns?: Record<string, string>;
  models?: unknown[];
} {
  const nameIn = (pair: string): string => pair.replace(/=.*/s, "").toLowerCase();
  const among = (names: readonly string[]): string[] => column.filter((pair) => names.includes(nameIn(pair)));
  const isTable = (name: string): boolean => CATALOGUE[splitModelName(name).provider].replayed === true;
  const forReplies = column.length > 0 && model?.some(isTable) ? among(REPLAY_COLUMNS) : [];
  const forLabels = grader?.some((name) => /\blabels:/i.test(name)) ? among(LABEL_COLUMNS) : [];
  const taken = [...forReplies, ...forLabels];
  return {
    columns: columnsFrom(column.filter((pair) => !taken.includes(pair) || (suite && nameIn(pair) === "id"))),
    models: model?.map((name) =>
      forReplies.length > 0 && isTable(name) ? { model: name, columns: columnsFrom(forReplies) } : name,
    ),
  };
}

export function studyFrom(file: string | undefined, flags: StudyFlags): StudySource {
  if (file && (flags.suite || flags.model) && !/\.(ya?ml|json)$/i.test(file) && !existsSync(file)) {
    throw new InputError(`"${file}" follows no flag and is not a study file. Repeat a flag for each of its values.`);
  }
  const source = file ? readStudyFile(file) : studyInMemory({});
  const { temperature, topP, maxTokens, seed, expect } = flags;
  const { columns, models } = withColumns(flags);
  if ((expect || columns) && !flags.suite) {
    throw new InputError(
      '--expect and --column go with --suite. In a study file, set "expect" or "columns" on the suite or the model.',
    );
  }
  return overridden(source, {
    ...Object.fromEntries(Object.entries(flags).filter(([name]) => PLAIN.includes(name))),
    suites: flags.suite?.map((suite) => (expect || columns ? { suite, expect, columns } : suite)),
    models,
    graders: gradersFrom(flags),
    conditions: conditionsFrom(flags),
    sampling: merged(source.value.sampling, { temperature, topP, maxTokens, seed }),
    budget: merged(source.value.budget, { tokens: flags.budgetTokens, usd: flags.budgetUsd }),
  });
}
