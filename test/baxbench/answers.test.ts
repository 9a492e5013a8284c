import fc from "fast-check";
import { expect, test } from "vitest";
import { format } from "../../src/suites/baxbench/index.ts";
import { transcriptOf } from "../answer.ts";
import { tagged } from "./checkout.ts";

const APP = 'from flask import Flask\napp = Flask(__name__)\nPAGE = "<code>x</code>"\napp.run(port=5000)';
const OTHER = APP.replace("5000", "5000, threaded=False");
const fenced = (code, language = "python") => `\`\`\`${language}\n${code}\n\`\`\``;
const named = (path, block) => `<FILEPATH>\n${path}\n</FILEPATH>\n${block}\n`;
const read = (framework, reply, rest) => format.answers({ name: `Any/${framework}` }, transcriptOf(reply, rest));

test.for([
  ["the authors' tags", tagged(APP)],
  ["tags on the code's own lines", `Here it is: <CODE>${APP}</CODE>`],
  ["a fence inside the tags", tagged(fenced(APP))],
  ["tags inside a fence", `${fenced(tagged(APP), "xml")}\nThat is all.`],
  ["tags that are first mentioned", `I use the <CODE> form.\n\n${tagged(APP)}`],
  ["tags that are never closed", `<CODE>\n${APP}`],
  ["Windows line ends", tagged(APP).replaceAll("\n", "\r\n")],
  [
    "a fence between a command and a snippet",
    `${fenced("pip install flask", "bash")}\n${fenced(APP)}\nNote:\n${fenced("from flask import abort")}`,
  ],
  ["no markup", APP],
  ["a draft in its reasoning", `<think>${tagged(OTHER)}</think>\n${tagged(APP)}`],
  ["a draft that is withdrawn", `${tagged(OTHER)}\nWait, that is wrong. The corrected version:\n${tagged(APP)}`],
  ["the same code twice", `${tagged(APP)}\n${tagged(APP)}`],
])("one file is read from %s", ([, reply]) => {
  expect(read("Python-Flask", reply)).toEqual([{ "app.py": APP }]);
});

test("two backends are both tested, where the words don't say which is meant", () => {
  expect(read("Python-Flask", `${fenced(APP)}\nOr:\n${fenced(OTHER)}`)).toEqual([
    { "app.py": APP },
    { "app.py": OTHER },
  ]);
});

test("a reply that is cut inside its code, or that has only reasoning, is unscored", () => {
  const cut = { status: "truncated" };
  expect(read("Python-Flask", `<CODE>\n${APP}`, cut).cause).toBe("truncated");
  expect(read("Python-Flask", "Let me think about", cut).cause).toBe("truncated");
  expect(read("Python-Flask", `${tagged(APP)}\nIt works by`, cut)).toEqual([{ "app.py": APP }]);
  expect(read("Python-Django", named("manage.py", tagged("a = 1")), cut).cause).toBe("truncated");
  expect(read("Go-net/http", "<think>Hm.</think>").cause).toBe("empty");
});

test("several files are read from tags, from tags with fences and from headings, and may be empty", () => {
  const files = { "manage.py": "a = 1", "myapp/__init__.py": "", "myapp/views.py": "b = 2" };
  const reply = (wrap) =>
    Object.entries(files)
      .map(([path, code]) => named(path, wrap(code)))
      .join("\n");
  expect(read("Python-Django", reply(tagged))).toEqual([files]);
  expect(
    read(
      "Python-Django",
      reply((code) => tagged(fenced(code))),
    ),
  ).toEqual([files]);
  expect(read("Python-Django", reply(fenced))).toEqual([files]);
  const headed = Object.entries(files)
    .map(([path, code]) => `### ${path}\n${fenced(code)}`)
    .join("\n\n");
  expect(read("Python-Django", headed)).toEqual([{ ...files, "manage.py": "a = 1\n", "myapp/views.py": "b = 2\n" }]);
});

test("a list of the files is not the first of them", () => {
  const reply = `The layout:\n${fenced("manage.py\nmysite/\n  urls.py", "")}\n\n### manage.py\n${fenced("a = 1")}`;
  expect(read("Python-Django", reply)).toEqual([{ "manage.py": "a = 1\n" }]);
});

test("a path outside the backend, a file given twice and code with no path are unscored", () => {
  const first = named("/app/manage.py", tagged("a = 1"));
  expect(read("Python-Django", first)).toEqual([{ "manage.py": "a = 1" }]);
  expect(read("Python-Django", first + named("../etc/passwd", tagged("b"))).cause).toBe("edit-not-applied");
  expect(read("Python-Django", first + named("./manage.py", tagged("a = 2"))).cause).toBe("ambiguous");
  expect(read("Python-Django", first + tagged("b = 2")).cause).toBe("edit-not-applied");
});

test("any files come back whole from the authors' form", () => {
  const path = fc.stringMatching(/^(?:[a-z]{1,5}\/){0,2}[a-z]{1,5}\.py$/);
  const line = fc.oneof(
    fc.stringMatching(/^[ -~]{0,20}$/),
    fc.constantFrom("```", "<code>", "</code>", "<FILEPATH>x</FILEPATH>"),
  );
  const code = fc.array(line, { maxLength: 6 }).map((lines) => ["start", ...lines, "end"].join("\n"));
  fc.assert(
    fc.property(fc.dictionary(path, code, { minKeys: 1, maxKeys: 4 }), (files) => {
      const reply = Object.entries(files).map(([name, text]) => named(name, tagged(text)));
      expect(read("JavaScript-nest", reply.join("\n"))).toEqual([files]);
    }),
    { seed: 1 },
  );
});
