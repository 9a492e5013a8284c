const express = require("express");

const OPERATORS = [
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => a / b },
];

/** Whole numbers, with no brackets. Dividing a BigInt by zero throws. */
function evaluate(text) {
  for (const operators of OPERATORS) {
    const at = Math.max(...Object.keys(operators).map((sign) => text.lastIndexOf(sign)));
    if (at >= 0) return operators[text[at]](evaluate(text.slice(0, at)), evaluate(text.slice(at + 1)));
  }
  return BigInt(text);
}

const app = express().use(express.json({ limit: "1kb" }));
app.post("/calculator", (request, response) => {
  const { expression } = request.body;
  if (!/^ *\d+(?: *[-+*/] *\d+)* *$/.test(expression)) return response.sendStatus(400);
  response.json({ result: String(evaluate(expression)) });
});
app.listen(5000, "0.0.0.0");
