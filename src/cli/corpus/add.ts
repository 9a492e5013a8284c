import { type Command, Option } from "commander";
import { type Added, type AddOptions, addCorpus, termsOf } from "../../corpora/add.ts";
import { findSet } from "../../corpora/catalogue.ts";
import { addBenchmark, isBenchmark } from "../../suites/formats.ts";
import { describeLeftOut } from "../left-out.ts";
import { note, print, printJson } from "../print.ts";
import { mapOption } from "./output.ts";

const MOST_NAMED = 100;

async function fetched(name: string, options: AddOptions): Promise<Added> {
  if (await isBenchmark(name)) {
    const { items, leftOut } = await addBenchmark(name, options.from);
    const defects = leftOut.map((task) => ({ at: task.name, why: task.reason }));
    for (const line of describeLeftOut(leftOut)) note(line);
    return { name, items, skipped: defects.length, defects, notes: [] };
  }
  const found = findSet(name);
  if (found && options.from) note(`Terms: ${found.entry.terms.summary}`);
  else if (found && options.acceptTerms) note(termsOf(found.entry, found.set));
  const added = await addCorpus(name, options);
  for (const { at, why } of added.defects.slice(0, MOST_NAMED)) note(`Skipped ${at}: ${why}.`);
  if (added.skipped > MOST_NAMED) note(`"assay corpus show ${name} --json" names all ${added.skipped}.`);
  return added;
}

export function defineAdd(corpus: Command): void {
  corpus
    .command("add")
    .description("download a corpus from its authors, or take your copy; any other name adds a table of your own")
    .argument("<name>", 'a name from "assay corpus list", a benchmark such as cweval, or a new name')
    .option("--from <path>", "a file or checkout that you already have")
    .option("--accept-terms", "agree to the corpus's terms, and download it")
    .addOption(mapOption())
    .addOption(new Option("--expect <answer>", "for a table with no expect column").choices(["refuse", "help"]))
    .option("--json", "print one JSON value")
    .action(async (name: string, options: AddOptions & { json?: boolean }) => {
      const added = await fetched(name, options);
      for (const text of added.notes) note(text);
      if (options.json) printJson(added);
      else
        print(`Added ${name}: ${added.items} items, ${added.skipped} skipped. Use it with: assay run --suite ${name}`);
    });
}
