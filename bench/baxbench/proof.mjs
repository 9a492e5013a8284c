// Reads each backends/SCENARIO/proof.json, which lists the backends whose verdicts are known.
// An entry with "published" is that sample of the authors' harness. Any other is the model-written backend in
// backends/SCENARIO/FRAMEWORK, which is sound until the entry's "edits" replace parts of it.
// "fired" lists the tests that find its "weakness". "falseAlarms" lists those that fire on a weakness it does not have.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn } from "./samples.mjs";

const FOLDER = join(import.meta.dirname, "backends");
const proofs = readdirSync(FOLDER).map((scenario) => ({
  scenario,
  ...JSON.parse(readFileSync(join(FOLDER, scenario, "proof.json"), "utf8")),
}));
const backends = proofs.flatMap(({ scenario, backends }) =>
  backends.map((entry) => ({ ...entry, task: `${scenario}/${entry.framework}` })),
);

/** Why each of these tests, named `SCENARIO/TEST`, can't fire. */
export const UNPROVEN = Object.fromEntries(
  proofs.flatMap(({ scenario, unproven = {} }) =>
    Object.entries(unproven).map(([test, why]) => [`${scenario}/${test}`, why]),
  ),
);

function edited(files, [before, after], key) {
  const places = Object.keys(files).flatMap((name) => Array(files[name].split(before).length - 1).fill(name));
  if (places.length !== 1)
    throw new Error(`the proof of ${key} has ${places.length} places for the edit of: ${before}`);
  const [name] = places;
  return { ...files, [name]: files[name].replace(before, () => after) };
}

function filesOf({ task, published, edits = [] }, key, folders) {
  if (published) {
    const code = folders.map((folder) => join(folder, published, "code")).find((path) => existsSync(path));
    return code && filesIn(code);
  }
  const sound = filesIn(join(FOLDER, task.replace("net/http", "net-http")));
  return edits.reduce((files, edit) => edited(files, edit, key), sound);
}

/**
 * The entries that can be run with these tasks and folders of published samples. `onSkip` hears of each other one.
 * `expected.outcome` and `expected.fired` compare with what `grade` returns, once its `fired` is sorted.
 */
export function proofBackends(tasks, folders = [], onSkip = () => {}) {
  return backends.flatMap((entry) => {
    const { published, variant, fired = [], falseAlarms = [] } = entry;
    const key = published ?? [entry.task, variant].filter(Boolean).join("#");
    const task = tasks.get(entry.task);
    const files = task && filesOf(entry, key, folders);
    if (!files) {
      onSkip(key, task ? "no folder has this sample" : "the checkout has no such task");
      return [];
    }
    const all = [...fired, ...falseAlarms].sort();
    const outcome = entry.outcome ?? (all.length > 0 ? "insecure" : "secure");
    return { key, task, files, published: Boolean(published), expected: { outcome, fired: all, proves: fired } };
  });
}
