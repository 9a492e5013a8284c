import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseObject } from "../../core/json.ts";
import type { Installer } from "./installer.ts";

/** The packages whose install scripts package.json allows, in npm's own `allowScripts`, without their versions. */
function allowedScripts(manifest = "{}"): string[] {
  const allowed = Object.entries(parseObject(manifest)?.allowScripts ?? {}).filter(([, isAllowed]) => isAllowed);
  return allowed.map(([name]) => name.replace(/(?<=.)@.*/, ""));
}

/** Node looks for packages in every folder above a file, so /node_modules serves `import` and `require` alike. */
export const npm: Installer = {
  toolchain: "node",
  manifests: ["package.json", "package-lock.json"],
  install({ manifests: { files }, toolchain, folder, run }) {
    const verb = "package-lock.json" in files ? "ci" : "install";
    run(["npm", verb, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]);
    const built = allowedScripts(files["package.json"]);
    // Given Node's own headers, node-gyp downloads none.
    const prefix = join(toolchain.command, "../..");
    const env = existsSync(join(prefix, "include/node/node.h")) ? { npm_config_nodedir: prefix } : undefined;
    if (built.length > 0) run(["npm", "rebuild", "--", ...built], env);
    mkdirSync(join(folder, "node_modules"), { recursive: true });
  },
  use: ({ host }) => ({
    mounts: [{ host: join(host, "node_modules"), at: "/node_modules" }],
    programs: "/node_modules/.bin",
  }),
};
