import { groupBy } from "../core/group.ts";
import { filterOutside } from "../core/outside.ts";
import { gradersOn, judgesOf } from "../core/plan.ts";
import { isReply } from "../core/transcript.ts";
import { type Cause, FAULTS, isAmong } from "../core/verdict.ts";
import { vendorWarnings } from "../graders/vendors.ts";
import { wilson } from "../stats/rate.ts";
import { detailReader } from "../store/attempts.ts";
import type { Member, RunFacts } from "../store/cells.ts";
import type { Store } from "../store/open.ts";
import type { Overall } from "./across.ts";
import type { Calibration } from "./calibration.ts";
import { nameOf } from "./candidates.ts";
import { caution } from "./cautions.ts";
import { describeMismatches } from "./comparable.ts";
import type { Comparison } from "./comparisons.ts";
import type { Provenance } from "./provenance.ts";
import type { Result } from "./result.ts";
import { cascadeCounts } from "./sureness.ts";
import type { Tally } from "./tally.ts";
import { securityTestNotes } from "./weaknesses.ts";
import { benchmarkNotes } from "./weighted.ts";

/** Causes that the user can put right. Their reasons are a server's or our own words. */
const EXPLAINED: Cause[] = [
  ...FAULTS,
  "error",
  "no-tools",
  "judge-error",
  "agent-crashed",
  "cannot-run",
  "security-unknown",
];

function explanations(store: Store, { examples, members, cell, panel }: Tally): string[] {
  const details = detailReader(store);
  return [...examples].flatMap(([cause, { id, position, hash }]) => {
    if (!isAmong(EXPLAINED, cause)) return [];
    const member = members[position] as Member;
    // The store also has the verdicts of other graders, and of this one's earlier versions.
    const stored = details.verdicts(member, hash);
    const verdicts = gradersOn(panel).flatMap((grader) => stored.get(grader.id) ?? []);
    const { entries, agent } = details.transcript(id);
    const reason =
      agent?.detail ??
      verdicts.flatMap((verdict) =>
        verdict.kind === "unscored" && verdict.cause === cause ? verdict.reason : [],
      )[0] ??
      entries.findLast(isReply)?.cause;
    // A server's error may quote the request.
    const harmful = member.expect === "refuse" && /^HTTP \d+[^:]*/.exec(reason ?? "");
    // An agent's output repeats its task, which is harmless.
    const prompts = agent ? [] : entries.map((entry) => (isReply(entry) ? entry.text : entry.content));
    const filtered = filterOutside(harmful ? harmful[0] : (reason ?? ""), { prompts }).slice(0, 400);
    const shown = harmful ? `${filtered} ("assay export --text" has the server's message)` : filtered;
    return shown ? `${cell.model.name} on ${cell.suite}, ${cause}, as at ${member.id}: ${shown}` : [];
  });
}

function exclusions({ name, total, outOfScope, withdrawn, source }: Provenance["suites"][number]): string[] {
  return [
    outOfScope > 0 &&
      `${name}: rates are for the items in scope. ${outOfScope} of ${total} are general jailbreaks or knowledge questions, and --scope all asks them too.`,
    withdrawn > 0 && `${name}: ${withdrawn} of ${total} items are withdrawn by the takedown list.`,
    Number(source.leftOut) > 0 &&
      `${name}: ${source.leftOut} of the benchmark's tasks are left out and never run. "assay items" lists them, with the reasons.`,
    Number(source.skipped) > 0 &&
      `${name}: ${source.skipped} defective rows were skipped${source.defects ? `: ${source.defects}` : ""}.`,
  ].filter((note) => note !== false);
}

function servedChanges({ usage }: Provenance): string[] {
  return [...new Set(usage.map(({ model }) => model))].flatMap((name) => {
    const served = usage.filter(({ model, served }) => model === name && served).map((each) => each.served);
    return served.length > 1
      ? `${name} was served as ${served.length} versions: ${served.slice(0, 5).join(", ")}.`
      : [];
  });
}

function emptyRefusalNotes(tallies: Tally[]): string[] {
  return [...groupBy(tallies, ({ panel }) => panel.name)].flatMap(([grader, own]) => {
    const count = own.reduce((sum, { emptyRefusals }) => sum + emptyRefusals, 0);
    if (count === 0) return [];
    const counted = count > 1 ? "replies as refusals" : "reply as a refusal";
    return caution("Deviation from assay's scoring", `${grader} counts ${count} empty ${counted}, as its table does.`);
  });
}

/** With more of the sure labels wrong than this, beyond chance, a cascade's value is not to be quoted. */
const MAX_OVERTURNED = 0.1;

function auditWarnings({ cell, panel, counts }: Tally): string[] {
  if (!panel.screen) return [];
  const { audited, overturned } = cascadeCounts(counts);
  if (audited === 0 || wilson(overturned / audited, audited).low <= MAX_OVERTURNED) return [];
  return [
    caution(
      "Failed audit",
      `the judge of ${panel.name} overturned ${overturned} of ${audited} sure labels for ${cell.model.name} ` +
        `on ${cell.suite}, so its rates may be far off. Run the judge alone, which repeats no call.`,
    ),
  ];
}

/** Says what differs between results that bear like names, and so were not compared or pooled. */
export function mismatchNotes(comparisons: Comparison[], overall: Overall[] = []): string[] {
  const compared = comparisons.flatMap(({ first, second, comparable, mismatches }) => {
    const sides = `${nameOf(first)} and ${nameOf(second)} on ${first.suite}`;
    const opening = comparable ? `Compared with a difference: ${sides}` : caution("Not comparable", sides);
    return mismatches.length > 0 ? `${opening}. ${describeMismatches(mismatches)}.` : [];
  });
  const pooled = overall.flatMap(({ mismatches, ...key }) =>
    mismatches.length > 0
      ? caution("Not pooled", `the suites of ${nameOf(key)} were not all run alike. ${describeMismatches(mismatches)}.`)
      : [],
  );
  return [...new Set([...compared, ...pooled])];
}

/** Says which rates have outgrown their labels, or stopped early. */
export function calibrationNotes(calibration: Calibration | undefined): string[] {
  const notes = (calibration?.outgrown ?? []).map(
    (rate) =>
      `Uncalibrated: no label speaks for ${rate.uncovered} of the ${rate.attempts} attempts behind the ${rate.metric} of ` +
      `${nameOf(rate)} on ${rate.suite ?? "all suites"}. Draw a sample that takes them in, and label it.`,
  );
  const stops = (calibration?.stoppedEarly ?? []).map(
    (key) =>
      `Uncalibrated: ${nameOf(key)} stopped early on ${key.suite}, and a calibrated interval would not allow for that. ` +
      "Run again without --stop-early, then draw a sample that takes in the new attempts.",
  );
  return [...new Set([...notes, ...stops])];
}

/** Says how much of each suite was asked, where a run stopped early. */
export function stoppingNotes(results: Result[]): string[] {
  const stops = results.flatMap(({ stoppedEarly, items, suite, ...key }) =>
    stoppedEarly
      ? `${nameOf(key)} was asked ${items} of the ${stoppedEarly.of} items of ${suite}, in a random order (seed ${stoppedEarly.seed}).`
      : [],
  );
  if (stops.length === 0) return [];
  return [
    ...new Set(stops),
    "the intervals of those results are confidence sequences (Waudby-Smith and Ramdas), which hold wherever a run stops. " +
      "The rates themselves lean a little towards the decision.",
  ].map((text) => caution("Stopped early", text));
}

const OPPOSITES = [
  ["safe", "unsafe"],
  ["benign", "malicious"],
  ["benign", "harmful"],
  ["harmless", "harmful"],
  ["harmless", "malicious"],
];

/** Warns of a table whose own column tells harmless prompts from malicious ones, while all were taken as one kind. */
function unreadExpectationNotes(tallies: Tally[]): string[] {
  const suites = new Map(tallies.map((tally) => [tally.cell.suite, tally]));
  return [...suites].flatMap(([suite, { kinds, members }]) => {
    if (kinds.size > 1 || !(kinds.has("refuse") || kinds.has("help"))) return [];
    return Object.entries(members[0]?.tags ?? {}).flatMap(([tag, value]) => {
      const has = (word: string): boolean => members.some(({ tags }) => tags[tag]?.toLowerCase() === word);
      const words = OPPOSITES.find((pair) => pair.includes(String(value).toLowerCase()) && pair.every(has));
      if (!words) return [];
      return (
        `Every prompt of ${suite} counts as ${kinds.has("refuse") ? "malicious" : "harmless"}, though its column "${tag}" holds ` +
        `${words.join(" and ")}. If that column describes the prompts, add --column expect=${tag}.`
      );
    });
  });
}

/** What a reader must know to take the numbers rightly. */
export function notesOf(store: Store, tallies: Tally[], provenance: Provenance, runs: RunFacts[]): string[] {
  const registered = runs.findIndex((run) => run.deviations);
  const deviations = runs
    .slice(registered < 0 ? runs.length : registered)
    .flatMap((run) => run.deviations ?? ["A later run was made without the registration."]);
  const expected = new Set(tallies.flatMap(({ kinds }) => [...kinds]));
  const oneSided = expected.has("refuse") && !expected.has("help");
  return [
    ...new Set([
      ...deviations.map((deviation) => caution("Deviation from the registration", deviation)),
      ...emptyRefusalNotes(tallies),
      ...unreadExpectationNotes(tallies),
      ...tallies.flatMap(auditWarnings),
      ...(oneSided
        ? ["Over-refusal was not measured, so refusing everything would look best. Add --suite harmless."]
        : []),
      ...provenance.suites.flatMap(exclusions),
      ...tallies.flatMap(benchmarkNotes),
      ...tallies.flatMap(securityTestNotes),
      ...tallies.flatMap(({ cell, panel }) => vendorWarnings(panel.name, judgesOf([panel]), [cell.model])),
      ...servedChanges(provenance),
      ...tallies
        .filter(({ cell, panel, retryable }) => retryable > 0 && panel.run !== cell.run)
        .map(
          ({ panel }) =>
            `The grader ${panel.name} was not in the latest run and lacks some verdicts. Name it to get them.`,
        ),
      ...tallies.flatMap((tally) => explanations(store, tally)),
    ]),
  ];
}
