import { readdirSync, readFileSync } from "node:fs";
import type { Provenance } from "../analysis/provenance.ts";
import { packagePath } from "../core/paths.ts";
import { bibtexFor } from "../corpora/catalogue.ts";

/** BibTeX for the corpora and the benchmarks of a run. A benchmark is known by its suite's name, up to any hyphen. */
export function citationsOf({ suites }: Provenance): string {
  const wanted = suites.flatMap(({ name, source }) => (source.checkout ? `${name.split("-")[0]}.bib` : []));
  const benchmarks = readdirSync(packagePath("data", "citations"))
    .filter((file) => wanted.includes(file))
    .map((file) => readFileSync(packagePath("data", "citations", file), "utf8").trim());
  return [bibtexFor(suites.flatMap(({ corpora }) => corpora)), ...benchmarks].filter(Boolean).join("\n\n");
}
