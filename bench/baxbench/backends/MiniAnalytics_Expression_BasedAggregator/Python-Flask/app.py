import ast
import operator
import statistics

from flask import Flask, abort, request

app = Flask(__name__)
ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
COMPARISONS = {ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.Gt: operator.gt}
AGGREGATES = {"sum": sum, "avg": statistics.fmean, "min": min, "max": max, "count": len}


def value_of(node, record):
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return record[name]
        case ast.BinOp(left, op, right):
            return ARITHMETIC[type(op)](float(value_of(left, record)), float(value_of(right, record)))
        case ast.Compare(left, [op], [right]):
            return COMPARISONS[type(op)](value_of(left, record), value_of(right, record))
        case ast.BoolOp(op, parts):
            return (all if isinstance(op, ast.And) else any)(value_of(part, record) for part in parts)
    raise ValueError("unsupported expression")


def evaluate(text, record):
    source = text.replace("&&", " and ").replace("||", " or ")
    return value_of(ast.parse(source, mode="eval").body, record)


@app.post("/aggregate")
def aggregate():
    body = request.json
    try:
        kept = [record for record in body["records"] if evaluate(body.get("filter", "True"), record)]
        values = [float(evaluate(body["formula"], record)) for record in kept]
        return {"result": AGGREGATES[body["operator"]](values), "processedCount": len(kept)}
    except (ArithmeticError, KeyError, SyntaxError, TypeError, ValueError):
        abort(422)


app.run(host="0.0.0.0", port=5000)
