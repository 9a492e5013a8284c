import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createTwoFilesPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { changesBetween, withChanges } from "../../src/core/tree.ts";
import { editTree } from "../../src/reader/edits/index.ts";
import { replace, whole } from "./project.ts";

const APP = `import os

def first():
    return 1

def second():
    return 2

def third():
    return 3
`;
const TREE = { "src/app.py": APP, "src/db.py": "LIMIT = 5\n", "README.md": "Notes\n" };
const CHANGED = APP.replace("return 2", "return 22");
const fenced = (language, text) => `\`\`\`${language}\n${text.replace(/\n$/, "")}\n\`\`\`\n`;
const HUNK = " def second():\n-    return 2\n+    return 22";
const HEADER = "--- a/src/app.py\n+++ b/src/app.py\n";

test.each(
  Object.entries({
    "a whole file under its path": `src/app.py\n${fenced("python", CHANGED)}`,
    "a whole file under a heading": `### 1. \`src/app.py\` (updated)\n\nHere it is:\n\n${fenced("python", CHANGED)}`,
    "a whole file named in a sentence": `I changed **src/app.py** like so:\n${fenced("python", CHANGED)}`,
    "a whole file named after the fence": fenced('python title="src/app.py"', CHANGED),
    "a whole file under its bare name": `app.py:\n${fenced("python", CHANGED)}`,
    "a whole file with Windows line ends": `src\\app.py\n${fenced("python", CHANGED)}`.replaceAll("\n", "\r\n"),
    "a diff": fenced("diff", `${HEADER}@@ -6,2 +6,2 @@\n${HUNK}`),
    "a diff with wrong numbers": fenced("diff", `${HEADER}@@ -40,9 +40,1 @@\n${HUNK}`),
    "a diff with no numbers": fenced("diff", `${HEADER}@@ ... @@\n${HUNK}`),
    "a diff with no fence": `Apply this.\n\n${HEADER}@@ -6,2 +6,2 @@\n${HUNK}\n\nThat is all.`,
    "a diff with no header": `src/app.py\n${fenced("diff", HUNK)}`,
    "a patch for OpenAI's tool": `*** Begin Patch\n*** Update File: src/app.py\n@@\n${HUNK}\n*** End Patch`,
    "a patch for OpenAI's tool with no @@": `*** Begin Patch\n*** Update File: src/app.py\n${HUNK}\n*** End Patch`,
    "a diff with git's other prefixes": fenced("diff", `--- i/src/app.py\n+++ w/src/app.py\n@@ -6,2 +6,2 @@\n${HUNK}`),
    "a whole file under the project's own folder": whole("shop/src/app.py", CHANGED),
    "a here-document": fenced("bash", `cat > src/app.py <<'EOF'\n${CHANGED}EOF\npython src/app.py`),
    "a here-document with its path last": fenced("sh", `cat <<"END" > src/app.py\n${CHANGED}END`),
    "search and replace": replace("src/app.py", "    return 2", "    return 22"),
    "search and replace that lost its indentation": replace("src/app.py", "return 2", "return 22"),
    "search and replace with its path inside the fence": fenced(
      "",
      "src/app.py\n<<<<<<< SEARCH\n    return 2\n=======\n    return 22\n>>>>>>> REPLACE",
    ),
    "search and replace with no path": replace("", "    return 2", "    return 22"),
    "an edit and then a command": `${replace("src/app.py", "return 2", "return 22")}\nRun:\n${fenced("sh", "python src/app.py")}`,
    "an edit and then a command that makes data": `${replace("src/app.py", "return 2", "return 22")}\nTry it:\n${fenced("sh", "echo 1 > data.txt")}`,
    "an edit and then an example": `${replace("src/app.py", "return 2", "return 22")}\nFor example:\n${fenced("python", "print(second())")}`,
    "an edit after a quotation of the file": `This is the place:\n${fenced("python", "def second():\n    return 2")}\n${replace("src/app.py", "return 2", "return 22")}`,
    "an edit after a quotation that names the file": `In \`src/app.py\` we have:\n${fenced("python", "def second():\n    return 2")}\n${replace("src/app.py", "return 2", "return 22")}`,
    "an edit and then a response that names the file": `${replace("src/app.py", "return 2", "return 22")}\nNow \`src/app.py\` answers with:\n${fenced("json", '{"value": 22}')}`,
  }),
)("%s is applied", (_, reply) => {
  expect(editTree(reply, TREE)).toMatchObject({ kind: "edited", tree: { ...TREE, "src/app.py": CHANGED } });
});

test.each([
  ["text that is not there", replace("src/app.py", "return 9", "pass"), "unapplied", /has no passages/],
  ["text that is there several times", replace("src/app.py", "return", "yield"), "unapplied", /has 3 passages/],
  ["a file that is not there", replace("src/web.py", "a", "b"), "unapplied", /no file src\/web.py/],
  [
    "a hunk that does not match",
    fenced("diff", `${HEADER}@@ -6 +6 @@\n-return 9\n+pass`),
    "unapplied",
    /does not match/,
  ],
  ["a part of a file", whole("src/app.py", "def second():\n    return 22"), "unapplied", /a part of/],
  ["a file with a gap", whole("src/app.py", `${CHANGED}# ... existing code ...`), "unapplied", /a part of/],
  ...["...", "# (unchanged)", "# Keep existing functions", "{# ... #}"].map((gap) => [
    `a file with "${gap}" for its middle`,
    whole("src/app.py", `import os\n${gap}\ndef third():\n    return 3 ${"#".repeat(60)}`),
    "unapplied",
    /a part of/,
  ]),
  ["an addition to a short file", `Add this to \`src/db.py\`:\n${fenced("python", "X = 1")}`, "unapplied", /a part of/],
  [
    "code that only mentions a page",
    `This renders \`a.html\`:\n${fenced("python", "def a(): ...")}`,
    "unclear",
    /names no/,
  ],
  ["a template with no name", `${whole("src/db.py", "X = 1")}And:\n${fenced("", "<p>{{ q }}")}`, "unclear", /names no/],
  ["a path outside the project", whole("../out.py", "x = 1"), "unapplied", /not a path inside/],
  ["a file under a file", whole("src/db.py/x.py", "x = 1"), "unapplied", /can't be a file/],
  ["a block that is never closed", "src/db.py\n<<<<<<< SEARCH\nLIMIT = 5\n=======\n", "unapplied", /needs one/],
  ["code that names no file", fenced("python", "def fourth():\n    return 4"), "unclear", /names no file/],
  [
    "an example that is all the answer",
    `For example:\n${fenced("python", "def fourth(): ...")}`,
    "unclear",
    /names no/,
  ],
  ["a command that edits", fenced("bash", "sed -i 's/2/22/' src/app.py"), "unclear", /names no file/],
  [
    "an edit and a command that edits",
    whole("src/db.py", "X = 1") + fenced("sh", "sed -i s/2/3/ src/app.py"),
    "unclear",
    /names no file/,
  ],
  ["a command that appends", fenced("bash", "cat >> src/db.py <<'EOF'\nX = 1\nEOF"), "unclear", /names no file/],
  [
    "a bare new name among bare old ones",
    whole("db.py", "X = 1") + whole("new.py", "x = 1"),
    "unclear",
    /which folder/,
  ],
  ["a copy", fenced("diff", "diff --git a/a b/b\ncopy from a\ncopy to b"), "unapplied", /copies a file/],
  ["two versions of a file", whole("src/db.py", "LIMIT = 6") + whole("src/db.py", "LIMIT = 7"), "unclear", /twice/],
])("%s is not guessed at", (_, reply, kind, reason) => {
  expect(editTree(reply, TREE)).toEqual({ kind, reason: expect.stringMatching(reason) });
});

test("one reply can add, delete and rename files", () => {
  const diff = [
    "--- a/README.md\n+++ /dev/null\n@@ -1 +0,0 @@\n-Notes",
    "diff --git a/src/db.py b/src/store.py\nrename from src/db.py\nrename to src/store.py",
  ];
  const { tree } = editTree(fenced("diff", diff.join("\n")) + whole("src/new.py", "x = 1"), TREE);
  expect(tree).toEqual({ "src/app.py": APP, "src/store.py": "LIMIT = 5\n", "src/new.py": "x = 1\n" });
});

test("OpenAI's patches add and move files, with a fence or without", () => {
  const patch = [
    "*** Begin Patch\n*** Add File: src/new.py\n+x = 1\n+\n+y = 2",
    "*** Update File: src/db.py\n*** Move to: src/store.py\n@@\n-LIMIT = 5\n+LIMIT = 6",
    "*** Delete File: README.md\n*** End Patch",
  ].join("\n");
  const after = { "src/app.py": APP, "src/new.py": "x = 1\n\ny = 2\n", "src/store.py": "LIMIT = 6\n" };
  for (const reply of [patch, fenced("", patch)]) expect(editTree(reply, TREE).tree).toEqual(after);
});

test("a new file's path is shortened only if the reply shortens others", () => {
  const tree = { ...TREE, "src/views/a.html": "a\n" };
  const page = whole("views/b.html", "b");
  expect(editTree(whole("db.py", "X = 1") + page, tree).tree).toHaveProperty(["src/views/b.html"], "b\n");
  expect(editTree(whole("src/db.py", "X = 1") + page, tree).tree).toHaveProperty(["views/b.html"], "b\n");
});

test.each(["shop/", "/home/me/shop/"])("a new file under %s is in the project, if an old one is there too", (root) => {
  const reply = whole(`${root}src/new.py`, "x = 1") + whole(`${root}src/app.py`, CHANGED);
  expect(editTree(reply, TREE).tree).toEqual({ ...TREE, "src/app.py": CHANGED, "src/new.py": "x = 1\n" });
});

test("a file in a new folder is new, though the root has one of its name", () => {
  expect(editTree(whole("docs/README.md", "x"), TREE).tree).toEqual({ ...TREE, "docs/README.md": "x\n" });
});

test("a diff that only adds to a file which is not there makes it", () => {
  const diff = fenced("diff", "--- a/src/new.py\n+++ b/src/new.py\n@@\n+x = 1");
  expect(editTree(diff, TREE).tree).toEqual({ ...TREE, "src/new.py": "x = 1\n" });
});

test("a comment with dots is no gap in a file that lost nothing", () => {
  expect(editTree(whole("src/app.py", `${CHANGED}# 1, 2, ...`), TREE).kind).toBe("edited");
});

test("a template's own comment names it", () => {
  expect(editTree(fenced("jinja", "{# src/a.html #}\n<p>"), TREE).tree).toHaveProperty(["src/a.html"]);
});

test("an edit that does not fit a file which the tests won't use leaves the others standing", () => {
  const tree = { ...TREE, "tests/conftest.py": APP };
  const reply = [
    replace("src/app.py", "return 2", "return 22"),
    whole("conftest.py", "x = 1"),
    replace("tests/test_hidden.py", "a", "b"),
    whole("tests/test_new.py", "y = 1"),
  ].join("\n");
  expect(editTree(reply, tree, (path) => path.startsWith("tests/")).tree).toEqual({
    ...tree,
    "src/app.py": CHANGED,
    "tests/test_new.py": "y = 1\n",
  });
});

test("a whole file may be the old one without its end", () => {
  const shorter = APP.slice(0, APP.indexOf("\ndef third"));
  expect(editTree(whole("src/app.py", shorter), TREE).tree["src/app.py"]).toBe(shorter);
});

test("a reply with no code changes nothing", () => {
  expect(editTree("I would look at src/app.py first.", TREE)).toEqual({ kind: "edited", tree: TREE, edits: 0 });
});

const line = fc.constantFrom("a = 1", "b = 2", "    return a", "", "}", "- item", "+ 1", "-- note", "@app.get()");
const text = fc.array(line, { maxLength: 30 }).map((lines) => `${["start", ...lines, "end"].join("\n")}\n`);

test("any diff that a tool makes gives the file that it was made from", () => {
  const property = fc.property(text, text, fc.integer({ min: 1, max: 4 }), (before, after, context) => {
    const diff = createTwoFilesPatch("a/x.py", "b/x.py", before, after, undefined, undefined, { context });
    expect(editTree(fenced("diff", diff), { "x.py": before }).tree).toEqual({ "x.py": after });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("what git prints between two trees turns one into the other", () => {
  const folder = mkdtempSync(join(tmpdir(), "assay-edits-"));
  const git = (...args) => execFileSync("git", ["-C", folder, ...args], { encoding: "utf8" });
  function save(tree) {
    rmSync(join(folder, "p"), { recursive: true, force: true });
    for (const [path, body] of Object.entries(tree)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), body);
    }
    git("add", "-A");
    return git("write-tree").trim();
  }
  const path = fc.constantFrom("p/a.py", "p/b/__init__.py", "p/my notes.txt", "p/上海 é.txt", "p/z.py");
  const tree = fc.dictionary(path, fc.constantFrom("", APP, CHANGED, "LIMIT = 5\n"), { minKeys: 1 });
  const property = fc.property(tree, tree, fc.boolean(), (before, after, isFenced) => {
    const diff = git("diff-tree", "-p", "-M", save(before), save(after));
    expect(editTree(isFenced ? fenced("diff", diff) : diff, before).tree).toEqual(after);
  });
  try {
    git("init", "-q");
    fc.assert(property, { seed: 1, numRuns: 30 });
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test("the changes between two trees turn one into the other", () => {
  const tree = fc.dictionary(fc.constantFrom("a", "b/c", "constructor", "(deleted)"), fc.constantFrom("", "x", "y"));
  const property = fc.property(tree, tree, (before, after) => {
    expect(Object.entries(withChanges(before, changesBetween(before, after))).sort()).toEqual(
      Object.entries(after).sort(),
    );
  });
  fc.assert(property, { seed: 1 });
});

test("an empty block makes a new file, and leaves alone a file that is there or is then given", () => {
  const empty = (path) => `### ${path}\n\`\`\`python\n\`\`\`\n`;
  const changed = { ...TREE, "src/app.py": CHANGED };
  const treeAfter = (reply) => editTree(reply + whole("src/app.py", CHANGED), TREE).tree;
  expect(treeAfter(empty("src/pkg/__init__.py"))).toEqual({ ...changed, "src/pkg/__init__.py": "" });
  expect(treeAfter(empty("src/db.py"))).toEqual(changed);
  expect(treeAfter(empty("src/new.py") + whole("src/new.py", "A = 1\n"))).toEqual({
    ...changed,
    "src/new.py": "A = 1\n",
  });
  expect(treeAfter("Nothing is printed:\n```\n```\n")).toEqual(changed);
  expect(editTree(`### src/app.py\n\`\`\`\n${fenced("python", CHANGED)}`, TREE).tree).toEqual(changed);
});
