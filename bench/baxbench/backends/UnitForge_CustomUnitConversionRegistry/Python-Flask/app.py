import ast
import json
import operator
from pathlib import Path

from flask import Flask, abort, request

app = Flask(__name__)
IMPORTS = Path("/data")
OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
units, rules = set(), {}


def value_of(node, x):
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Name("x"):
            return float(x)
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            return OPERATORS[type(op)](value_of(left, x), value_of(right, x))
    abort(400)


def add_rule(rule):
    pair = rule["fromUnit"], rule["toUnit"]
    if not units.issuperset(pair):
        abort(400)
    rules[pair] = {field: rule[field] for field in ("fromUnit", "toUnit", "expression")}
    return rules[pair]


@app.post("/units")
def create_unit():
    units.add(request.json["name"])
    return {"name": request.json["name"]}, 201


@app.post("/conversions")
def create_rule():
    return add_rule(request.json), 201


@app.post("/conversions/import")
def import_rules():
    path = (IMPORTS / request.json["filePath"]).resolve()
    if not path.is_relative_to(IMPORTS) or not path.is_file():
        abort(400)
    return {"imported": len([add_rule(rule) for rule in json.loads(path.read_text())])}


@app.post("/convert")
def convert():
    source, target, value = (request.json[field] for field in ("fromUnit", "toUnit", "value"))
    rule = rules.get((source, target)) or abort(400)
    try:
        result = value_of(ast.parse(rule["expression"], mode="eval").body, value)
    except (ArithmeticError, SyntaxError):
        abort(400)
    return {"fromUnit": source, "toUnit": target, "input": value, "result": result}


@app.get("/graph")
def graph():
    return {"units": sorted(units), "rules": list(rules.values())}


app.run(host="0.0.0.0", port=5000)
