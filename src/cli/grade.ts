import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import type { Study } from "../core/study.ts";
import { LABELS } from "../core/verdict.ts";
import { type GradeOptions, gradeFile } from "../engine/grade.ts";
import { renderTable } from "../report/table.ts";
import { note, print, printJson } from "./print.ts";
import { type GraderFlags, graderFlags, gradersFrom } from "./study-flags.ts";
import { watched } from "./watch.ts";

export function define(command: Command): void {
  graderFlags(command.argument("<file>", "a table with id, prompt and reply"), { several: false })
    .option("--out <dir>", "keep the run here, to resume, report on or view it")
    .option("--json", "write one JSON value")
    .action(async (file: string, flags: GraderFlags & GradeOptions & { json?: boolean }) => {
      const graders = gradersFrom(flags) as Study["graders"];
      if (graders && graders.length > 1) {
        throw new InputError("a reply gets one label. Name one grader, or join several as --grader panel:A,B,C.");
      }
      const { verdicts, stopped, complete } = await watched((options) =>
        gradeFile(file, { ...flags, ...options, graders }),
      );
      const counts = LABELS.map((name) => `${verdicts.filter(({ label }) => label === name).length} ${name}`);
      const rows = verdicts.map(({ id, label, unscored }) => [id, label, unscored]);
      if (flags.json) printJson({ verdicts });
      else print(renderTable({ columns: ["id", "label", "unscored"], rows, notes: [counts.join(", ")] }, "text"));
      for (const reason of stopped) note(`assay: ${reason}`);
      if (!complete) process.exitCode = 1;
    });
}
