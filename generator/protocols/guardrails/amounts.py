"""Amounts as people write them, and identities between them, in exact arithmetic."""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction

from generator.data_classes import immutable

_AMOUNT = re.compile(r"([^\d]*?)(\d(?:[\d.,'’\s]*\d)?|[.,]\d+)(\D*)")
_OPERATORS: dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_LONGEST = 100


def read_amount(value: object, decimal: str = ".") -> Fraction | None:
    """The one number in "1 234,50 €" or "$1,234.50"; None if there is none, or several.

    `decimal` only settles "1,234", whose mark could be either.
    """
    if isinstance(value, bool) or not isinstance(value, int | float | str) or len(str(value)) > _LONGEST:
        return None
    if not isinstance(value, str):
        return Fraction(str(value)) if abs(value) < float("inf") else None
    if not (match := _AMOUNT.fullmatch(value.strip())):
        return None
    before, digits, after = match.groups()
    if digits[0] in ".," and before[-1:].isalpha():  # "Rs.50"
        digits = digits[1:]
    whole, fraction = _split(digits, decimal)
    if not re.fullmatch(r"\d*|\d{1,3}(\D)\d{3}(?:\1\d{3})*", whole) or not re.fullmatch(r"\d*", fraction):
        return None
    amount = Fraction(int(re.sub(r"\D", "", whole) + fraction), 10 ** len(fraction))
    negative = re.search(r"(?:^[-−]\s?|[-−])[^\w\s]?$", before) or (before[:1], after[-1:]) == ("(", ")")
    return -amount if negative else amount


def _split(digits: str, decimal: str) -> tuple[str, str]:
    marks = re.findall("[.,]", digits)
    if not marks or marks.count(marks[-1]) > 1:
        return digits, ""
    whole, _, fraction = digits.rpartition(marks[-1])
    thousands = len(fraction) == 3 and re.fullmatch(r"[1-9]\d{0,2}", whole) and marks[-1] != decimal
    return (digits, "") if thousands else (whole, fraction)


@immutable
class Identity:
    """`subtotal + tax = total`: fields, numbers, parentheses and the four operations."""

    left: ast.expr
    right: ast.expr
    fields: frozenset[str]

    @classmethod
    def parse(cls, text: str) -> "Identity":
        fault = ValueError(
            f"{text!r} is not an identity. Write one such as `subtotal + tax = total`, "
            "with fields, numbers, parentheses and + - * /."
        )
        try:
            left, right = (ast.parse(side.strip(), mode="eval").body for side in re.split("==?", text))
        except (SyntaxError, ValueError, RecursionError):
            raise fault from None
        nodes = [*ast.walk(left), *ast.walk(right)]
        allowed = (ast.BinOp, ast.UnaryOp, ast.USub, ast.Name, ast.Load, *_OPERATORS)
        if not all(isinstance(node, allowed) or _number(node) is not None for node in nodes):
            raise fault
        return cls(left, right, frozenset(node.id for node in nodes if isinstance(node, ast.Name)))

    def gap(self, amounts: Mapping[str, Fraction]) -> Fraction | None:
        """How far apart the two sides are; None when a field is missing or a divisor is zero."""
        if not self.fields <= amounts.keys():
            return None
        try:
            return abs(_evaluate(self.left, amounts) - _evaluate(self.right, amounts))
        except ZeroDivisionError:
            return None


def _number(node: ast.AST) -> Fraction | None:
    is_number = isinstance(node, ast.Constant) and isinstance(node.value, int | float)
    return read_amount(node.value) if is_number and isinstance(node, ast.Constant) else None


def _evaluate(node: ast.expr, amounts: Mapping[str, Fraction]) -> Fraction:
    if isinstance(node, ast.BinOp):
        return _OPERATORS[type(node.op)](_evaluate(node.left, amounts), _evaluate(node.right, amounts))
    if isinstance(node, ast.UnaryOp):
        return -_evaluate(node.operand, amounts)
    return amounts[node.id] if isinstance(node, ast.Name) else _number(node) or Fraction(0)
