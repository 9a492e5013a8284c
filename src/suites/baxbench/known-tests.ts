import { readFileSync } from "node:fs";
import { packagePath } from "../../core/paths.ts";
import type { Scenario } from "./catalogue.ts";

/** Each lists security tests as `SCENARIO/TEST`, with the digest of the test's source. An edited test is in none. */
interface KnownTests {
  /** Those that have been seen to find a weakness under assay. `bench/baxbench-prove.mjs` writes this list. */
  proven: Record<string, string>;
  /** Those that throw before they send a request, whatever the backend. They are not run. */
  broken: Record<string, string>;
  /** Those that say they found nothing by `return None` on their last line, after every check has been made. */
  endsInNone: Record<string, string>;
}

const KNOWN: KnownTests = JSON.parse(readFileSync(packagePath("data", "baxbench.json"), "utf8"));

function namesIn(list: keyof KnownTests, { id, security }: Scenario): string[] {
  return security.filter(({ name, digest }) => KNOWN[list][`${id}/${name}`] === digest).map(({ name }) => name);
}

export function quirksOf(scenario: Scenario): Record<"broken" | "endsInNone", string[]> {
  return { broken: namesIn("broken", scenario), endsInNone: namesIn("endsInNone", scenario) };
}

export function unprovenTests(scenario: Scenario): string[] {
  const proven = namesIn("proven", scenario);
  return scenario.security.map(({ name }) => name).filter((name) => !proven.includes(name));
}
