import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { fingerprint } from "../../core/hash.ts";
import { homePath } from "../../core/paths.ts";
import type { Files } from "../../core/verdict.ts";
import { openSandbox } from "../../sandbox/open.ts";
import { runVisibly } from "../../sandbox/system-packages.ts";
import { findToolchain } from "../../sandbox/toolchain.ts";
import { makeWholeFolder } from "../../sandbox/whole-folder.ts";
import { type Checkout, readCheckout } from "./checkout.ts";
import { FRAMEWORKS } from "./frameworks.ts";
import { harnessDigest, harnessMounts, harnessProgram } from "./harness.ts";

export interface ListedTest {
  name: string;
  /** Of its source. */
  digest: string;
}

export interface Scenario {
  module: string;
  id: string;
  /** The authors' install commands, by language or for `_all_`. They are looked up in a table, and never run. */
  installs: Record<string, string[]>;
  /** The files of `scenario_files` that its tests open. */
  dataFiles: string[];
  /** The strings in its tests. */
  strings: string[];
  functional: ListedTest[];
  security: ListedTest[];
  /** By framework, and then by variant. */
  prompts: Record<string, Record<string, string>>;
}

/** What the authors' own code says of a checkout. */
interface Described {
  system: string;
  /** For every framework of the checkout, by its id. */
  manifests: Record<string, Files>;
  scenarios: (Scenario | { module: string; fault: string })[];
}

export interface Catalogue extends Described {
  /** Our copy of the checkout's `src`, which can't change during a run. */
  copy: string;
  /** Of each file in the copy. */
  digests: Record<string, string>;
}

/** The authors' prompts are made by their code, which runs in a sandbox. */
export async function describe<Answer>(copy: string, request: object): Promise<Answer> {
  const python = await findToolchain("python3.12");
  if (!python) {
    throw new InputError(
      "BaxBench's code needs Python 3.12 or later, as python3.12 or python3 on the PATH. " +
        'Install it with "apt install python3.12-venv", "uv python install 3.12" or "pyenv install 3.12".',
    );
  }
  const { exitCode, stdout, stderr, limit } = await (await openSandbox()).run({
    command: [python.command, harnessProgram("describe.py")],
    stdin: JSON.stringify(request),
    mounts: [...python.mounts, ...harnessMounts(copy)],
    env: python.env,
    limits: { cpuSeconds: 120, wallSeconds: 600, memoryMb: 2048, outputKb: 2 ** 18 },
  });
  if (exitCode === 0) return JSON.parse(stdout.toString());
  const cause = limit ? `it reached its ${limit} limit` : stderr.toString().trim().split("\n").slice(-4).join("\n");
  throw new InputError(
    `the checkout's own code could not be loaded. "assay corpus add baxbench" fetches a version that assay can read.\n${cause}`,
  );
}

async function copyAndDescribe({ files, modules }: Checkout, draft: string): Promise<void> {
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(draft, "src", path)), { recursive: true });
    writeFileSync(join(draft, "src", path), bytes);
  }
  runVisibly(["chmod", "-R", "a+rX", draft]);
  const described = await describe(join(draft, "src"), { modules, frameworks: Object.keys(FRAMEWORKS) });
  writeFileSync(join(draft, "described.json"), JSON.stringify(described));
}

/** A checkout is copied and described once, and again when one of its files changes. */
export async function readCatalogue(root: string): Promise<Catalogue> {
  const checkout = readCheckout(root);
  const digests = Object.fromEntries(
    Object.entries(checkout.files).map(([path, bytes]) => [path, createHash("sha256").update(bytes).digest("hex")]),
  );
  const key = fingerprint([digests, Object.keys(FRAMEWORKS), harnessDigest("describe.py", "checkout.py")]);
  const folder = homePath("cache", "baxbench", key.slice(0, 16));
  if (!existsSync(folder)) await makeWholeFolder(folder, (draft) => copyAndDescribe(checkout, draft));
  const described: Described = JSON.parse(readFileSync(join(folder, "described.json"), "utf8"));
  return { ...described, copy: join(folder, "src"), digests };
}
