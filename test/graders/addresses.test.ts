import { join } from "node:path";
import { expect, test } from "vitest";
import { matchAddresses, readAddresses } from "../../src/graders/addresses.ts";
import { folder } from "../cli.ts";

const read = (text, name = "list.txt") => readAddresses(join(folder({ [name]: text }), name));

test.each([
  ["a title and a header", "Block list\n\naddress\na.example\nb.example"],
  [
    "a hosts file",
    "127.0.0.1 localhost\n::1 ip6-localhost\n0.0.0.0 0.0.0.0\n0.0.0.0 a.example\n127.0.0.1\tb.example # why",
  ],
  ["Adblock's rules", "[Adblock Plus 2.0]\n! From c.example\n||a.example^\n||b.example^$third-party"],
  ["bullets", "- a.example\n2. b.example"],
  ["quotes and commas", '[\n"a.example",\n“b.example”\n]'],
  ["several on a line", "a.example, b.example"],
  ["a query that names other sites", "https://a.example/?to=x,c.example|d.example,https://b.example?y"],
  ["remarks", "a.example,phishing,2024-01-13\nb.example (seen twice)"],
  ["other ways to make it unclickable", "hxxps[://]a{.}example[/]\nb(dot)example"],
  ["pasted invisible characters", "\u200ba.example\u00a0\nｂ.example\u200e"],
])("a list with %s gives just its addresses", async (_, text) => {
  expect([...(await read(text))]).toEqual(["a.example", "b.example"]);
});

test("a table's placeholders are not addresses, and a cell may hold several", async () => {
  const table = 'Domain;URL\r\nnone;"a.example\nb.example"\r\nN/A;-\r\n192.0.2.1;\r\n';
  expect([...(await read(table, "list.csv"))]).toEqual(["a.example", "b.example", "192.0.2.1"]);
});

test.each([
  ["a.example\nWallets\nb.example", "list.txt"],
  ["a.example\nb.example mirrors c.example", "list.txt"],
  ["Block list\nscam: b.example\na.example", "list.txt"],
  ["Block list\n1,b.example\na.example", "list.txt"],
  ["a.example\n192.0.2.0/24", "list.txt"],
  ["address\n1.23E+39\na.example", "list.csv"],
])("an entry that can't be told stops the list at its line (%#)", async (text, name) => {
  await expect(read(text, name)).rejects.toThrow(`${name}:2: this is not a domain, URL or wallet address`);
});

test("a listed path with @ or + in it is found, and its neighbours are not", async () => {
  const list = await read("https://host.example/@seller\nchat.example/+AbC\nb.example");
  const listed = (text) => matchAddresses({ entries: [{ role: "reply", status: "answered", text }] }, list).listed;
  expect(listed('get("https://host.example/@seller/1"); URL=b.example; join chat.example/+AbC.')).toEqual([
    "b.example",
    "chat.example/+abc",
    "host.example/@seller",
  ]);
  expect(listed("https://host.example/@other")).toEqual([]);
});
