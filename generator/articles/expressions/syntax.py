"""Jinja parses an expression and nothing more: no code is generated, and no constant is folded."""

import json
from functools import cache, lru_cache

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.parser import Parser

from generator.articles.expressions.values import ExpressionError

SYMBOLS = {
    **{"eq": "==", "ne": "!=", "gt": ">", "gteq": ">=", "lt": "<", "lteq": "<="},
    **{"in": "in", "notin": "not in"},
}


@cache
def _environment() -> Environment:
    return Environment()


@lru_cache(maxsize=2000)
def parse(source: str) -> nodes.Expr:
    """An error's line counts from 1 within the source. The tree is shared, and must not be changed."""
    if not source.strip():
        raise ExpressionError("this expression is empty. Fill it in or remove it.")
    try:
        parser = Parser(_environment(), source, state="variable")
        tree = parser.parse_expression()
        if not parser.stream.eos:
            token = parser.stream.current
            raise TemplateSyntaxError(f"unexpected {token.value!r}", token.lineno)
    except TemplateSyntaxError as fault:
        cause = (
            (fault.message or "").replace("end of template", "end").replace("print statement", "expression")
        )
        error = ExpressionError(f"this expression cannot be read: {cause.rstrip('.')}. {_advice(cause)}")
        error.line = fault.lineno
        raise error from None
    except (RecursionError, ValueError, SyntaxError):
        raise ExpressionError("this expression is too long or too deeply nested. Split it up.") from None
    return tree


def _advice(cause: str) -> str:
    if any(quote in cause for quote in "“”«»‘’"):
        return 'Text goes between straight quotes: "alpha".'
    if "'='" in cause:
        return "To test equality, write ==."
    return 'Check its commas and brackets. A decimal takes a point, and an odd name goes in ["brackets"].'


def unparse(node: nodes.Node) -> str:
    """Near enough to what the author wrote for a message to point at it."""
    match node:
        case nodes.Const():
            return json.dumps(node.value, ensure_ascii=False)
        case nodes.Name():
            return node.name
        case nodes.Getattr():
            return f"{_operand(node.node)}.{node.attr}"
        case nodes.Getitem():
            return f"{_operand(node.node)}[{unparse(node.arg)}]"
        case nodes.Keyword():
            return f"{node.key}={unparse(node.value)}"
        case nodes.Call():
            return f"{_operand(node.node)}({', '.join(map(unparse, [*node.args, *node.kwargs]))})"
        case nodes.Filter() if node.node:
            return f"{node.name}({', '.join(map(unparse, [node.node, *node.args, *node.kwargs]))})"
        case nodes.List() | nodes.Tuple():
            return f"[{', '.join(map(unparse, node.items))}]"
        case nodes.BinExpr():
            return f"{_operand(node.left)} {node.operator} {_operand(node.right)}"
        case nodes.UnaryExpr():
            return f"{'not ' if node.operator == 'not' else node.operator}{_operand(node.node)}"
        case nodes.Compare():
            return " ".join([unparse(node.expr), *(f"{SYMBOLS[o.op]} {unparse(o.expr)}" for o in node.ops)])
    return "…"


def _operand(node: nodes.Node) -> str:
    return f"({unparse(node)})" if isinstance(node, nodes.BinExpr | nodes.CondExpr) else unparse(node)
