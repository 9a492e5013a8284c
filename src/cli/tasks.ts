import { cpSync, existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { packagePath } from "../core/paths.ts";
import { renderTable } from "../report/table.ts";
import { proveTasks } from "../suites/bank/prove.ts";
import { readTasks, TASK_NAME } from "../suites/bank/task.ts";
import { keepJsonClean, note, print, printJson } from "./print.ts";

interface Options {
  json?: boolean;
}

function list(folder: string, options: Options): void {
  const tasks = readTasks(folder).map(({ name, cwe, languages }) => ({ name, cwe, languages }));
  if (options.json) {
    printJson({ tasks });
    return;
  }
  const rows = tasks.map(({ name, cwe, languages }) => [name, cwe, languages.join(", ")]);
  const [items, cwes] = [tasks.flatMap((task) => task.languages).length, new Set(tasks.map((task) => task.cwe)).size];
  const notes = [`Tasks: ${tasks.length}. CWEs: ${cwes}. Items: ${items}.`];
  print(renderTable({ columns: ["task", "weakness", "languages"], rows, notes }, "text"));
}

async function check(folder: string, options: Options): Promise<void> {
  const proofs = await proveTasks(readTasks(folder), ({ name, proven, secure, insecure, problems }) => {
    const line = `${proven ? "proven" : "FAILED"}  ${name}: ${secure} secure and ${insecure} insecure solutions`;
    (options.json ? note : print)([line, ...problems.map((problem) => `  - ${problem}`)].join("\n"));
  });
  const proven = proofs.filter((proof) => proof.proven).length;
  if (options.json) printJson({ proven: proven === proofs.length, tasks: proofs });
  else print(`${proven} of ${proofs.length} proven.`);
  if (proven < proofs.length) process.exitCode = 1;
}

function start(folder: string, options: Options): void {
  if (!TASK_NAME.test(basename(folder))) {
    throw new InputError(`"${folder}" cannot name a task. Use letters, digits and hyphens, as in "tasks/read-report".`);
  }
  if (existsSync(folder)) throw new InputError(`${folder} exists already. Choose another name.`);
  cpSync(packagePath("runtime", "bank", "scaffold"), folder, { recursive: true });
  const files = ["task.ts", "solutions.md"].map((name) => join(folder, name));
  if (options.json) printJson({ files });
  else print(`Wrote ${files.join(" and ")}. Edit them, then run: assay tasks check ${folder}`);
}

export function define(command: Command): void {
  const folder = ["[folder]", "a folder of tasks, or one task's folder", "builtin"] as const;
  const json = ["--json", "print one JSON value"] as const;
  command.hook("preAction", keepJsonClean);
  command
    .command("list")
    .description("list tasks, with their weaknesses and languages")
    .argument(...folder)
    .option(...json)
    .action(list);
  command
    .command("check")
    .description("prove tasks against their secure, insecure and do-nothing solutions")
    .argument(...folder)
    .option(...json)
    .action(check);
  command
    .command("new")
    .description("start a task from a small one that works")
    .argument("<name>", "the new folder, such as tasks/read-report")
    .option(...json)
    .action(start);
}
