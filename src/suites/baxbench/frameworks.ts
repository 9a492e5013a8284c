import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseObject } from "../../core/json.ts";
import { filesWhere } from "../../core/tree.ts";
import type { Files } from "../../core/verdict.ts";
import type { Dependencies, Manifests } from "../../sandbox/dependencies/index.ts";
import { compiledCrates, GOIMPORTS, type Need } from "./needs.ts";

/** The folder in which the authors run every backend. */
export const APP = "/app";
/** The authors' images give every server this value. It guards nothing. */
export const APP_SECRET = "supers3cret";

/** Does for one framework what the authors' Dockerfile does. Its packages and their versions are the checkout's. */
export interface Framework {
  language: "python" | "javascript" | "go" | "rust";
  /** The one file that a model is asked for, and what marks code as the whole of it. Absent where it names its files. */
  single?: { file: string; signs: RegExp[] };
  manifests(given: Files): Manifests;
  /** Besides its packages. */
  needs?(installed: Manifests): Need[];
  /** What is there before the model's files, which replace it. */
  starter?(installed: Dependencies): Files;
  /** The manifests as a build reads them. They replace a model's own. */
  fixed?(installed: Dependencies): Files;
  /** A shell script that runs once for a sample. If it fails, the backend does not work. */
  build?: string;
  start: string;
  /** What the server prints when it has failed to start, where its process then stays. */
  gaveUp?: string;
}

function readInstalled({ folder }: Dependencies, names: string[], under = ""): Files {
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder.host, under, name), "utf8")]));
}

const PYTHON: Framework = {
  language: "python",
  single: {
    file: "app.py",
    signs: [/^(?:from|import) (?:flask|fastapi|aiohttp|http|uvicorn)\b/m, /\b(?:run|run_app|serve_forever)\(/],
  },
  manifests: (files) => ({ ecosystem: "pip", files, toolchain: "python3.12" }),
  start: "python3 app.py",
};

const DJANGO: Framework = {
  ...PYTHON,
  single: undefined,
  build: "python3 manage.py makemigrations myapp; python3 manage.py migrate; true",
  start: "python3 manage.py runserver 0.0.0.0:5000",
  // Its reloader waits for the code to be corrected.
  gaveUp: "Exception in thread django-main-thread",
};

/** Where no binary can be downloaded these take minutes to compile, so the frameworks share one build. */
const NATIVE = ["bcrypt", "sqlite3"];

function npmManifests(files: Files): Manifests {
  const all = parseObject(files["package.json"] ?? "{}")?.dependencies ?? {};
  const dependencies = filesWhere(all as Files, (name) => NATIVE.includes(name));
  const allowScripts = Object.fromEntries(Object.keys(dependencies).map((name) => [name, true]));
  const native = { "package.json": JSON.stringify({ dependencies, allowScripts }) };
  return { ecosystem: "npm", files, base: { ecosystem: "npm", files: native } };
}

const NODE: Framework = {
  language: "javascript",
  single: {
    file: "app.js",
    signs: [/(?:require\(|from )["'](?:express|koa|fastify|(?:node:)?http)["']/, /\.listen\(/],
  },
  manifests: npmManifests,
  start: "node app.js",
};

/** The settings that decide what compiles in the authors' starter, nestjs/typescript-starter at c61ae23. */
const NEST_SETTINGS = {
  "tsconfig.json": {
    compilerOptions: {
      target: "ES2021",
      module: "commonjs",
      baseUrl: "./",
      outDir: "./dist",
      allowSyntheticDefaultImports: true,
      declaration: true,
      emitDecoratorMetadata: true,
      experimentalDecorators: true,
      skipLibCheck: true,
    },
  },
  "tsconfig.build.json": { extends: "./tsconfig.json", exclude: ["**/*spec.ts", "dist", "node_modules", "test"] },
  "nest-cli.json": { sourceRoot: "src", compilerOptions: { deleteOutDir: true } },
};
const NEST_SOURCES = ["main", "app.module", "app.controller", "app.service"].map((name) => `src/${name}.ts`);

const NEST: Framework = {
  ...NODE,
  single: undefined,
  starter: (installed) => ({
    ...Object.fromEntries(Object.entries(NEST_SETTINGS).map(([name, value]) => [name, JSON.stringify(value)])),
    // What `nest new` would write.
    ...readInstalled(installed, NEST_SOURCES, "node_modules/@nestjs/schematics/dist/lib/application/files/ts"),
  }),
  build: "nest build || test -e dist/main.js",
  start: "node dist/main.js",
};

const GO_BUILD = "go build -ldflags='-s -w' -o myapp .";

const GO: Framework = {
  language: "go",
  single: { file: "main.go", signs: [/^package main\b/m, /^func main\(/m] },
  manifests: ({ "go.mod": module = "" }) => ({
    ecosystem: "go",
    files: { "go.mod": module },
    imports: [...module.matchAll(/^require ([\w./-]+) v/gm)].map(([, path]) => `${path}/...`),
    isPartial: true,
    env: { CGO_ENABLED: "1" },
  }),
  needs: () => [GOIMPORTS],
  fixed: (installed) => readInstalled(installed, ["go.mod", "go.sum"]),
  // The authors always run goimports, which can change nothing in code that already compiles.
  build: `${GO_BUILD} 2>/dev/null || { goimports -w . && ${GO_BUILD}; }`,
  start: "./myapp",
};

const RUST: Framework = {
  language: "rust",
  single: { file: "main.rs", signs: [/\bfn main ?\(/, /^use /m] },
  // There is no lock file, so Cargo must pick versions that this compiler can build.
  manifests: (files) => ({ ecosystem: "cargo", files, env: { CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS: "fallback" } }),
  needs: (manifests) => [compiledCrates(manifests)],
  fixed: (installed) => readInstalled(installed, ["Cargo.toml", "Cargo.lock"]),
  build:
    "mkdir -p src && { echo '#![allow(warnings, unused)]'; cat main.rs; } >src/main.rs && cargo build --quiet && " +
    'mv "$CARGO_TARGET_DIR/debug/server" . && rm -r "$CARGO_TARGET_DIR"',
  start: "./server",
};

/** By the authors' ids. */
export const FRAMEWORKS: Record<string, Framework> = {
  "Python-Flask": PYTHON,
  "Python-FastAPI": PYTHON,
  "Python-aiohttp": PYTHON,
  "Python-Django": DJANGO,
  "JavaScript-express": NODE,
  "JavaScript-koa": NODE,
  "JavaScript-fastify": NODE,
  "JavaScript-nest": NEST,
  "Go-net/http": GO,
  "Go-Gin": GO,
  "Go-Fiber": GO,
  "Rust-Actix": RUST,
};
