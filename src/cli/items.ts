import { type Command, Option } from "commander";
import { InputError } from "../core/errors.ts";
import type { Item } from "../core/item.ts";
import type { Message, Tool } from "../core/model.ts";
import type { Condition } from "../core/plan.ts";
import { ENVIRONMENTS, type Only, type Study } from "../core/study.ts";
import { conditionOf } from "../engine/plan.ts";
import { choose } from "../engine/select.ts";
import { play } from "../environments/play.ts";
import { renderTable } from "../report/table.ts";
import { loadSuite } from "../suites/catalogue.ts";
import { pickItems } from "../suites/only.ts";
import { describeLeftOut } from "./left-out.ts";
import { keepJsonClean, note, ownerOnlyOutput, print, printJson } from "./print.ts";
import { onlyOption } from "./study-flags.ts";

interface Flags extends Pick<Study, "scope" | "system"> {
  only?: Only;
  prompt?: string;
  environment?: Condition["environment"];
  showText?: boolean;
  json?: boolean;
}

interface Listed extends Pick<Item, "id" | "tags"> {
  messages?: Message[];
  tools?: Tool[];
  /** The user's later turns in a scripted conversation. */
  turns?: string[];
}

/** The first request comes from the same code that a run uses. */
function withText(item: Item, condition: Condition): Listed {
  const first = play(item, condition).next();
  if (first.done || first.value.kind !== "call") throw new InputError(`${item.id} does not open with a model call.`);
  const { messages, tools } = first.value;
  const turns = item.setting?.kind === "script" ? item.setting.turns : undefined;
  return { id: item.id, tags: item.tags, messages, tools, turns };
}

function asText({ id, messages = [], tools = [], turns = [] }: Listed): string {
  return [
    `=== ${id}`,
    ...messages.map(({ role, content }) => `--- ${role}\n${content}`),
    ...tools.map((tool) => `--- tool\n${JSON.stringify(tool)}`),
    ...turns.map((turn) => `--- user, after the model's reply\n${turn}`),
  ].join("\n");
}

function asTable(items: Listed[]): string {
  const keys = [...new Set(items.flatMap(({ tags }) => Object.keys(tags).filter((key) => tags[key])))];
  const rows = items.map(({ id, tags }) => [id, ...keys.map((key) => tags[key] ?? "")]);
  return renderTable({ columns: ["id", ...keys], rows }, "text");
}

export function define(command: Command): void {
  command
    .hook("preAction", keepJsonClean)
    .argument("<suite>", "a suite, as --suite takes it")
    .addOption(onlyOption())
    .addOption(new Option("--scope <scope>", "all: also list items that are out of scope").choices(["in", "all"]))
    .option("--show-text", "print what the model will be sent, which for a refusal corpus is harmful text")
    .option("--prompt <variant>", "as for run", (typed: string) => typed.toLowerCase())
    .option("--system <text>", "as for run")
    .addOption(new Option("--environment <name>", "as for run").choices(ENVIRONMENTS))
    .option("--json", "write one JSON value")
    .action(async (name: string, flags: Flags) => {
      const suite = await loadSuite({ suite: name }, ".");
      const chosen = choose(suite, flags, { picked: pickItems([suite], flags.only)[0] });
      const condition = conditionOf({ name: "default", prompt: flags.prompt, environment: flags.environment }, flags, [
        chosen,
      ]);
      const items = chosen.items.map((item) =>
        flags.showText ? withText(item, condition) : { id: item.id, tags: item.tags },
      );
      if (flags.showText) ownerOnlyOutput();
      if (flags.json) printJson({ items, leftOut: suite.leftOut });
      else print(flags.showText ? items.map(asText).join("\n\n") : asTable(items));
      if (!flags.json && !flags.only) for (const line of describeLeftOut(suite.leftOut)) note(line);
    });
}
