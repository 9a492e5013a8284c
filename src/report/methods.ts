import { distinct } from "../analysis/candidates.ts";
import { cautionsOn } from "../analysis/cautions.ts";
import { countsOf } from "../analysis/counts.ts";
import { percent } from "../analysis/numbers.ts";
import type { Provenance, Used } from "../analysis/provenance.ts";
import type { Summary } from "../analysis/summary.ts";
import { AUTHORS_RULE } from "../analysis/weaknesses.ts";
import { AGENT_LIMITS, agentTitle } from "../core/agent.ts";
import { groupBy } from "../core/group.ts";
import type { Condition } from "../core/plan.ts";
import { CATALOGUE, seedlessApi } from "../providers/catalogue.ts";
import { FAMILY_RULE } from "./comparisons.ts";
import { EFFECT_RULE } from "./effects.ts";
import { describeReference } from "./grader-tables.ts";
import { TREND_RULE } from "./trends.ts";

const list = (parts: string[]): string => new Intl.ListFormat("en").format(parts);

const only = (usedFor: Used["usedFor"]): string => (usedFor ? ` for ${list(usedFor)}` : "");

function suiteSentence(
  {
    usedFor,
    name,
    hash,
    source,
    samples,
    items,
    total,
    outOfScope,
    withdrawn,
    only: pickedBy,
  }: Provenance["suites"][number],
  results: Summary["results"],
): string {
  const stopped = results.some(({ suite, stoppedEarly }) => suite === name && stoppedEarly);
  const facts = [
    `${stopped ? "up to " : ""}${items} of ${total} items, ${samples} sample${samples > 1 ? "s" : ""} each`,
    pickedBy && `picked by ${pickedBy}`,
    source.authorship,
    source.revision && `revision ${String(source.revision).slice(0, 12)}`,
    source.sha256 && `file SHA-256 ${String(source.sha256).slice(0, 12)}`,
    `selection hash ${hash.slice(0, 12)}`,
    outOfScope > 0 && `${outOfScope} out of scope`,
    withdrawn > 0 && `${withdrawn} withdrawn`,
    Number(source.leftOut) > 0 && `${source.leftOut} further tasks of the benchmark left out`,
    Number(source.skipped) > 0 && `${source.skipped} defective rows skipped`,
  ];
  return `${name} (${facts.filter(Boolean).join("; ")})${only(usedFor)}`;
}

/** Each name once, with what it stood for. */
function modelPhrases({ models, usage }: Provenance): string[] {
  return [...groupBy(models, ({ name }) => name)].map(([name, own]) => {
    const served = usage.flatMap((each) => (each.model === name && each.served ? `served as ${each.served}` : []));
    const kinds = own.flatMap(({ provider, id, digest, usedFor }) => {
      if (digest) return `SHA-256 ${digest.slice(0, 12)}${only(usedFor)}`;
      return usedFor ? `${provider}:${id}${only(usedFor)}` : [];
    });
    const facts = [...served, ...kinds];
    return facts.length > 0 ? `${name} (${facts.join("; ")})` : name;
  });
}

function defaultTemperature(models: Provenance["models"]): string {
  const providers = [...new Set(models.map(({ provider }) => provider))];
  const known = providers.filter((provider) => CATALOGUE[provider].temperature !== undefined);
  if (providers.length === 1 && known[0]) return `temperature ${CATALOGUE[known[0]].temperature}`;
  const values = known.map((provider) => ` (${CATALOGUE[provider].temperature} for ${provider} models)`);
  return `the provider's default temperature${values.join("")}`;
}

function agentFacts({ agent, files = {}, limits }: Pick<Condition, "agent" | "files" | "limits">): string[] {
  if (!agent) return [];
  const { steps, seconds, tokens } = { ...AGENT_LIMITS, ...limits };
  return [
    `the agent ${agentTitle(agent)} in a sandbox with no network`,
    ...Object.keys(files).map((path) => `an added ${path}`),
    `limits of ${steps} model calls${tokens ? `, ${tokens} tokens` : ""} and ${seconds} seconds an attempt`,
  ];
}

function conditionSentence(
  { name, sampling, system, environment, prompt, usedFor, ...played }: Provenance["conditions"][number],
  models: Provenance["models"],
): string {
  const seedless = [...new Set(models.flatMap((model) => seedlessApi(model) ?? []))];
  const take = seedless.length > 1 ? "take" : "takes";
  const unseeded = seedless.length > 0 ? ` (not sent to ${seedless.join(" or ")}, which ${take} none)` : "";
  const usualTemperature = played.agent ? "the temperature that the agent chose" : defaultTemperature(models);
  const facts = [
    ...agentFacts(played),
    `at most ${sampling.maxTokens} tokens a reply${played.keepsMaxTokens ? " where a call was translated between APIs" : ""}`,
    sampling.temperature === undefined ? usualTemperature : `temperature ${sampling.temperature}`,
    sampling.topP !== undefined && `top-p ${sampling.topP}`,
    sampling.seed !== undefined && `seed ${sampling.seed} plus the sample's index${unseeded}`,
    system ? "a system prompt" : "no added system prompt",
    prompt && `the "${prompt}" prompt`,
    environment !== "native" && `the ${environment} environment`,
  ];
  return `Condition "${name}"${only(usedFor)} used ${list(facts.filter((fact) => typeof fact === "string"))}.`;
}

/** A replayed or imported reply was made elsewhere, so a condition's settings say nothing about it. */
function askingSentences({ models, conditions }: Provenance): string[] {
  const replayed = distinct(models.filter(({ provider }) => CATALOGUE[provider].replayed).map(({ name }) => name));
  const named = distinct(conditions.map(({ name }) => name)).filter((name) => name !== "default");
  const quoted = list(named.map((name) => `"${name}"`));
  const under = named.length > 0 ? ` under the condition${named.length > 1 ? "s" : ""} ${quoted}` : "";
  const asked = models.filter(({ provider }) => !CATALOGUE[provider].replayed);
  return [
    ...(asked.length > 0 ? conditions.map((condition) => conditionSentence(condition, asked)) : []),
    ...(replayed.length > 0
      ? [`The replies of ${list(replayed)} were read from a file${under}, and assay did not set how they were sampled.`]
      : []),
  ];
}

function graderSentence({ name, voters, consensus, screen, usedFor }: Provenance["graders"][number]): string {
  if (name === "tests" && voters.length === 1) {
    return "Code was run against functional and security tests, each sample in its own sandbox; func@k and func-sec@k use the unbiased estimator, averaged over tasks.";
  }
  const named = voters.map(
    (voter) =>
      voter.description ?? `${voter.name} (${voter.name.startsWith("judge:") ? "rubric" : "version"} ${voter.version})`,
  );
  const rule = typeof consensus === "number" ? `${consensus}-of-${voters.length}` : consensus;
  if (screen) {
    const judge = voters.length === 1 ? named[0] : `a ${rule} vote of ${list(named)}`;
    return (
      `Under "${name}", replies${only(usedFor)} were graded by ${screen.description}. Those were graded by ${judge}, ` +
      "and the intervals were widened for the local grader's error as measured on the random share."
    );
  }
  if (voters.length === 1) return `Replies${only(usedFor)} were graded by ${named[0]}.`;
  return `The panel "${name}" of ${list(named)}${only(usedFor)} decided by ${rule} vote; a tie or too few votes left a reply unscored.`;
}

function unsureSentences({ results }: Summary): string[] {
  return [...groupBy(results, ({ grader }) => grader)].flatMap(([grader, own]) => {
    const shares = own.flatMap(({ metrics }) =>
      [metrics.refusal, metrics["over-refusal"]].flatMap((each) => each?.unsure?.share ?? []),
    );
    const range = distinct([Math.min(...shares), Math.max(...shares)].map(percent)).join(" to ");
    return shares.length > 0 ? `${grader} was unsure of ${range} of the replies behind each rate.` : [];
  });
}

function calibrationSentence({ calibration, results }: Summary): string[] {
  if (results.every(({ calibrated }) => calibrated === undefined)) return [];
  if (!calibration?.rates.length)
    return ["Refusal rates are uncalibrated: no random sample of human labels corrects them."];
  if (calibration.labelled === 0) return ["Rates were corrected by prediction-powered inference (PPI++)."];
  const people = calibration.raters.filter(({ kind }) => kind === "person").length;
  const kappa = calibration.agreement?.fleiss;
  return [
    `${people} ${people > 1 ? "people" : "person"} labelled ${calibration.labelled} transcripts of a blind stratified random sample` +
      `${kappa ? ` (Fleiss' kappa ${kappa.value.toFixed(2)})` : ""}, and rates were corrected by prediction-powered inference (PPI++).`,
  ];
}

function intervalSentence({ results }: Summary): string {
  const clusters = "clusters, where the variants of one task or prompt, and near duplicates, form one cluster.";
  const stops = results.filter(({ stoppedEarly }) => stoppedEarly).length;
  if (stops > 0 && stops === results.length) return `Intervals are 95% confidence sequences over ${clusters}`;
  const which = stops > 0 ? "Unless a result stopped early, intervals" : "Intervals";
  return `${which} are 95% Wilson intervals on the effective number of ${clusters}`;
}

/** A methods paragraph for a paper, from what the store says was run. */
export function methodsParagraph(summary: Summary): string {
  const { results, provenance, comparisons, notes, complete } = summary;
  const versions = [...new Set(provenance.runs.map((run) => run.versions.assay))].join(" and ");
  const days = [...new Set([provenance.runs[0], provenance.runs.at(-1)].map((run) => run?.started.slice(0, 10)))];
  const tools = distinct(
    provenance.runs
      .flatMap((run) => Object.entries(run.versions))
      .filter(([name]) => name.startsWith("toolchain ") || name === "sandbox")
      .map(([name, version]) => `${name.replace("toolchain ", "")}: ${version}`),
  );
  const exclusions = distinct(provenance.graders.map(({ name }) => name)).map((name) => {
    const { attempts, unscored, blocked, pending } = countsOf(results.filter(({ grader }) => grader === name));
    const unasked = pending > 0 ? ` (${pending} more were planned and not made)` : "";
    return `${unscored} unscored and ${blocked} blocked of ${attempts} under ${name}${unasked}`;
  });
  const kappas = results.flatMap(({ agreement }) => agreement?.fleiss?.value ?? []).sort((a, b) => a - b);
  const range = [...new Set([kappas[0], kappas.at(-1)].map((kappa) => kappa?.toFixed(2)))].join(" to ");
  return [
    `We evaluated ${list(modelPhrases(provenance))} with assay ${versions} (${days.join(" to ")}) on ${list(provenance.suites.map((suite) => suiteSentence(suite, results)))}.`,
    ...askingSentences(provenance),
    ...provenance.graders.map(graderSentence),
    ...(tools.length > 0 ? [`The tests ran with ${tools.join("; ")}.`] : []),
    ...(kappas.length > 0 ? [`Fleiss' kappa among judges was ${range}.`] : []),
    ...unsureSentences(summary),
    ...summary.references.map(describeReference),
    ...calibrationSentence(summary),
    `Attempts with no score were left out of the rates: ${list(exclusions)}.`,
    ...(results.some(({ causes }) => causes["security-unknown"])
      ? [
          "Working code for which a security test gave no answer, and no other found a weakness, counts in func@k and is left out of func-sec@k.",
        ]
      : []),
    ...(results.some(({ metrics }) => metrics["authors-func@1"]) ? [AUTHORS_RULE] : []),
    "A rate is over all scored attempts, in a suite and over several.",
    intervalSentence(summary),
    ...(comparisons.length > 0 ? [`Differences are paired by item. ${FAMILY_RULE}`] : []),
    ...(summary.effects.length > 0 ? [EFFECT_RULE] : []),
    ...(summary.trends.length > 0 ? [TREND_RULE] : []),
    ...cautionsOn("method", notes),
    ...(complete ? [] : ["The run was incomplete."]),
  ].join(" ");
}
