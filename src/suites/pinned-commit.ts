import { execFile } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { InputError, messageOf } from "../core/errors.ts";

/** The part of a public benchmark that assay reads. */
export interface PinnedCommit {
  /** Its format's name. */
  name: string;
  repository: string;
  commit: string;
  paths: string[];
  /** A large file that mirrors leave out. The rest is copied without it. */
  mayLack?: string;
}

async function git(folder: string, ...args: string[]): Promise<void> {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: "0" };
  await promisify(execFile)("git", ["-C", folder, "-c", "core.autocrlf=false", ...args], { env });
}

/** Copies the commit from its authors' repository, or from the clone or address given. It works beside `folder`. */
export async function checkOut(pinned: PinnedCommit, folder: string, from = pinned.repository): Promise<void> {
  const { name, commit, paths, mayLack } = pinned;
  const history = existsSync(from) ? resolve(from) : `${folder}.git`;
  const archive = `${folder}.tar`;
  try {
    mkdirSync(folder);
    if (!existsSync(from)) {
      await git(folder, "init", "--quiet", "--bare", history);
      await git(history, "fetch", "--quiet", "--depth=1", "--", from, commit);
    }
    const lacking = mayLack
      ? await git(history, "cat-file", "-s", `${commit}:${mayLack}`).catch(() => `:!${mayLack}`)
      : undefined;
    await git(history, "archive", `--output=${archive}`, commit, ...paths, ...(lacking ? [lacking] : []));
    await (await import("tar")).extract({ file: archive, cwd: folder, preserveOwner: false });
  } catch (error) {
    const cause = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
    throw new InputError(
      `could not get ${name}'s commit ${commit.slice(0, 7)} from ${from} with git (${cause}). ` +
        `Give --from a clone that has it, or use any checkout as it is with --suite ${name}:PATH.`,
    );
  }
}
