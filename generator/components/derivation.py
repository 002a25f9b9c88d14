"""The last step that made a printed number, which its panel explains."""

from generator.data_classes import immutable
from generator.figures.selection import Selection


@immutable
class Operand:
    text: str  # as it would print
    cell: Selection | None = None  # set when the operand is that cell, untouched


@immutable
class Derivation:
    """explanations.py lists the operations, and the operands that each one takes."""

    operation: str
    operands: tuple[Operand, ...]
