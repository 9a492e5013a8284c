import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Installer } from "./installer.ts";

/** With what they import, these are most of the standard library. A sample compiles any other for itself. */
const COMMON = [
  "archive/tar archive/zip bufio container/heap container/list crypto/hmac crypto/rand crypto/sha256 crypto/subtle",
  "database/sql embed encoding/base32 encoding/csv encoding/gob encoding/json encoding/xml html/template io/ioutil",
  "log/... net/http/cookiejar net/http/httptest net/http/httputil net/mail os/exec os/signal os/user regexp",
  "testing testing/fstest testing/internal/testdeps text/tabwriter",
].flatMap((line) => line.split(" "));

/** With -trimpath, a compiled package's key does not depend on the folder that it was compiled in. */
const FLAGS = "-trimpath -buildvcs=false -vet=off";
/**
 * But the key of a package with C in it does, and go-sqlite3 takes a minute to compile. This file holds the path that
 * such modules had at the time, and sandboxes are shown them there.
 */
const COMPILED_AT = "modules-path";

/** Go adds to go.mod only what the module's own files need, so one is written that imports each of the packages. */
const COMPLETE = `go=$0; { echo 'package main'; "$go" list -mod=mod -f '{{if ne .Name "main"}}import _ "{{.ImportPath}}"{{end}}' "$@" |
grep -Ev '/internal[/"]'; } >imports.txt && mv imports.txt imports.go && "$go" get . && rm imports.go`;

/** The modules, and a build cache that is warm. Go reads a read-only cache, and passes over its failures to add to it. */
export const go: Installer = {
  toolchain: "go",
  manifests: ["go.mod", "go.sum"],
  base: ({ files, imports = [], env }) =>
    Object.keys(files).length + imports.length > 0 ? { ecosystem: "go", files: {}, ...(env && { env }) } : undefined,
  install({ manifests: { files, imports = [], isPartial, env: own }, toolchain, folder, here, run }) {
    const env = {
      CGO_ENABLED: "0",
      GOTOOLCHAIN: "local",
      GOWORK: "off",
      GOFLAGS: `${FLAGS} -modcacherw`,
      GOMODCACHE: `${here}/modules`,
      GOCACHE: `${here}/build`,
      ...own,
    };
    const trimNote = join(folder, "build", "trim.txt");
    rmSync(trimNote, { force: true });
    mkdirSync(join(folder, "modules"), { recursive: true });
    if (isPartial) run(["sh", "-c", COMPLETE, toolchain.command, ...imports], env);
    if ("go.mod" in files) run([toolchain.command, "mod", "download"], env);
    run([toolchain.command, "build", ...COMMON, ...imports], env);
    if (env.CGO_ENABLED === "1") writeFileSync(join(folder, COMPILED_AT), env.GOMODCACHE);
    // The one write that Go insists on is the date on which it last trimmed the cache.
    rmSync(trimNote, { force: true });
    symlinkSync("/tmp/go-trim.txt", trimNote);
  },
  use({ host, at }) {
    const note = join(host, COMPILED_AT);
    const modules = existsSync(note) ? readFileSync(note, "utf8") : `${at}/modules`;
    return {
      mounts: modules === `${at}/modules` ? [] : [{ host: join(host, "modules"), at: modules }],
      // Go would index whole modules at each start, since it can't keep the index.
      env: { GOFLAGS: FLAGS, GOMODCACHE: modules, GOCACHE: `${at}/build`, GOSUMDB: "off", GODEBUG: "goindex=0" },
    };
  },
};
