import { expect, test } from "vitest";
import { renderTable } from "../../src/report/table.ts";

test("CSV leaves a negative number a number, and marks as text whatever else a spreadsheet would run", () => {
  const cells = ["-63.2", -0.5, "-5%", "-1+A1", "-5.6 to 5.6", "=1", "@A1"];
  expect(renderTable({ columns: ["cell"], rows: cells.map((cell) => [cell]) }, "csv").split("\n")).toEqual([
    "cell",
    ...["-63.2", "-0.5", "-5%"],
    ...["'-1+A1", "'-5.6 to 5.6", "'=1", "'@A1"],
  ]);
});
