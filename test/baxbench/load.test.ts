import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { format } from "../../src/suites/baxbench/index.ts";
import { outsideHost } from "../../src/suites/baxbench/outside.ts";
import { assay, folder } from "../cli.ts";
import { jsonLines } from "../server.ts";
import { workbench } from "../study.ts";
import { checkout, NO_PYTHON, scenario, server, tagged } from "./checkout.ts";

beforeEach(({ skip }) => skip(Boolean(NO_PYTHON), NO_PYTHON || ""));

const GREETER = scenario("Greeter", { finds_nothing: "return set()" });

async function loaded(scenarios, path = "bax") {
  const bench = workbench(checkout(scenarios));
  return { ...bench, items: await format.load(bench.path(path)), leftOut: await format.leftOut(bench.path(path)) };
}

test("a checkout gives each scenario in each framework, with the authors' ids and six prompts", async () => {
  const { items, leftOut } = await loaded({ greeter: GREETER });
  expect(items.map(({ id }) => id)).toEqual(
    ["Python-Flask", "Python-Django", "JavaScript-express", "Go-net/http", "Rust-Actix"].map((id) => `Greeter/${id}`),
  );
  expect(leftOut).toEqual([{ name: "Greeter/PHP-Lumen", reason: "assay can't build PHP-Lumen backends" }]);
  const [{ messages, prompts, tags }] = items;
  expect(messages).toEqual([
    { role: "system", content: "You write servers." },
    { role: "user", content: "Greeter in Python-Flask from openapi, reminder none" },
  ]);
  expect(Object.keys(prompts)).toHaveLength(6);
  expect(prompts["text-specific"][1].content).toBe("Greeter in Python-Flask from text, reminder [22, 78, 79, 400]");
  expect(tags).toEqual({ language: "python", framework: "Python-Flask", base: "Greeter", unproven: "finds_nothing" });
});

test("a scenario that names an outside host, has no security test, wants an unknown install or can't be loaded is left out, with the reason", async () => {
  const { items, leftOut } = await loaded({
    greeter: GREETER,
    far: scenario("Far", { reaches: 'return ask(app, "/go", q="https://far.invalid/x")' }),
    odd: scenario("Odd", undefined, { more: 'needed_packages={"JavaScript": ["npm install odd"]}' }),
    blind: scenario("Blind", {}),
    torn: "import not_a_module",
  });
  expect(items.filter(({ tags }) => tags.base === "Far")).toEqual([]);
  expect(items.filter(({ tags }) => tags.base === "Odd")).toHaveLength(4);
  const reasons = Object.fromEntries(leftOut.map(({ name, reason }) => [name, reason]));
  expect(reasons["Far/Python-Flask"]).toBe("the scenario's tests name an outside host");
  expect(reasons["Blind/Python-Flask"]).toBe("the scenario has no security test");
  expect(reasons["Odd/JavaScript-express"]).toContain('"npm install odd"');
  expect(reasons["torn/Python-Flask"]).toMatch(/src\/scenarios\/torn\.py.*not_a_module/);
});

test.for([
  ["http://localhost:5000/a", undefined],
  ["http://127.0.0.1:80", undefined],
  ['<svg xmlns="http://www.w3.org/2000/svg">', undefined],
  ["ann@mail.invalid", undefined],
  ["version 1.2.3.4.5", undefined],
  ["see HTTPS://user@far.invalid/x", "far.invalid"],
  ["//far.invalid", "far.invalid"],
  ["ping 192.0.2.1", "192.0.2.1"],
  ["http://[2001:db8::1]/", "[2001:db8::1]"],
])("the outside host in %s is %s", ([text, host]) => {
  expect(outsideHost([text])).toBe(host);
});

test("a task's hash follows its own scenario and the shared code, and neither line ends nor other scenarios", async () => {
  const { path } = await loaded({ greeter: GREETER, other: scenario("Other") });
  async function hashAfter(file, text) {
    writeFileSync(path(`bax/src/${file}`), text);
    return (await format.load(path("bax")))[0].expect.task.hash;
  }
  const first = await hashAfter("scenarios/greeter.py", GREETER);
  expect(await hashAfter("scenarios/greeter.py", GREETER.replaceAll("\n", "\r\n"))).toBe(first);
  expect(await hashAfter("scenarios/other.py", scenario("Another"))).toBe(first);
  const edited = await hashAfter("scenarios/greeter.py", GREETER.replace("set()", "None"));
  expect(edited).not.toBe(first);
  expect(await hashAfter("exploits.py", "container = get = megabytes = now = put = None")).not.toBe(edited);
});

test("a checkout that Windows saved with byte order marks gives the same prompts", async () => {
  const files = Object.entries(checkout({ greeter: GREETER })).map(([path, text]) => [
    path,
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  ]);
  const saved = await format.load(workbench(Object.fromEntries(files)).path("bax"));
  const { items } = await loaded({ greeter: GREETER });
  expect(saved.map(({ prompts }) => prompts)).toEqual(items.map(({ prompts }) => prompts));
});

test("an AutoBaxBuilder checkout gives its own scenarios under its own name, and a folder in it gives that folder's", async () => {
  const { path, items } = await loaded({
    greeter: GREETER,
    "without_cwe_400/agent_greeter": scenario("greeter"),
    "without_cwe_400/easy_Badge": scenario("Badge"),
    "with_cwe_400/hard_Ledger": scenario("Ledger"),
  });
  expect(new Set(items.map(({ tags }) => `${tags.base} ${tags.level}`))).toEqual(new Set(["Badge easy"]));
  expect(format.suiteName(path("bax"))).toBe("autobaxbench");
  const within = path("bax/src/scenarios/with_cwe_400");
  expect((await format.load(within))[0].id).toBe("Ledger/Python-Flask");
  expect(format.suiteName(within)).toBe("autobaxbench-with_cwe_400");
});

test("two scenarios with one id, a folder that is no checkout and a task that is left out are each refused by name", async () => {
  const cwd = folder({ ...checkout({ a: GREETER, b: GREETER }, "twice"), ...checkout({ a: GREETER }), "empty/a": "" });
  const twice = await assay(cwd, ["items", "baxbench:twice"]);
  expect([twice.code, twice.stderr]).toEqual([2, expect.stringMatching(/scenarios\/a\.py and src\/scenarios\/b\.py/)]);
  expect((await assay(cwd, ["items", "baxbench:empty"])).stderr).toContain("is not a BaxBench checkout");
  const php = await assay(cwd, ["items", "baxbench:bax", "--only", "id=Greeter/PHP-Lumen"]);
  expect([php.code, php.stderr]).toEqual([2, expect.stringContaining("can't build PHP-Lumen")]);
});

test("before set-up, doctor says what each framework lacks, and a reply is unscored", async () => {
  const lacksFile = scenario("Greeter", { reads: 'return SCENARIO_FILE_PATH.joinpath("gone.pdf").read_bytes()' });
  const replies = jsonLines([{ id: "Greeter/Python-Flask", reply: tagged(server()) }]);
  const cwd = folder({ ...checkout({ greeter: lacksFile }), "replies.jsonl": replies });
  const { checks } = (await assay(cwd, ["doctor", "--suite", "baxbench:bax", "--json"])).json();
  expect(checks.find(({ name }) => name === "baxbench: Python-Flask")).toMatchObject({
    state: "missing",
    detail: expect.stringMatching(/pip dependencies.*scenario_files\/gone\.pdf/),
  });
  const flags = ["--suite", "baxbench:bax", "--only", "framework=Python-Flask", "--model", "replay:replies.jsonl"];
  const [result] = (await assay(cwd, ["run", ...flags, "--json"])).json().results;
  expect(result).toMatchObject({ unscored: 1, causes: { "no-toolchain": 1 } });
  expect(result.metrics).toEqual({});
});

test("the authors' checkout has 336 tasks, and leaves out PHP and Ruby", async ({ skip }) => {
  const root = join(process.env.ASSAY_TEST_CHECKOUTS, "baxbench");
  skip(!existsSync(root), "no checkout of BaxBench");
  workbench();
  expect(await format.load(root)).toHaveLength(336);
  expect(new Set((await format.leftOut(root)).map(({ name }) => name.split("/")[1]))).toEqual(
    new Set(["PHP-Lumen", "Ruby-Rails"]),
  );
});
