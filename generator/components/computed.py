"""Computed series (gaps, ranks, models' attributes), held as measures so that a grid can lay them out."""

from collections.abc import Mapping
from dataclasses import field
from fractions import Fraction
from typing import NamedTuple

from generator.components.derivation import Derivation
from generator.data_classes import immutable
from generator.figures.model import AtKey, Cell, Measure, key_of
from generator.figures.selection import Selection


class Computed(NamedTuple):
    """What stands behind one cell of a computed series."""

    value: Fraction | None  # None for a text
    sources: tuple[Selection, ...] = ()  # the stored cells that it was computed from
    text: str | None = None  # how it prints, where its unit does not say
    derivation: Derivation | None = None


@immutable
class ComputedMeasure(Measure):
    """Its unit may also be an expression's, such as "times" or "rank", or "year" for a date."""

    computed: Mapping[AtKey, Computed] = field(default_factory=dict)
    attribute: bool = False

    def exact(self, cell: Cell) -> Fraction | None:
        return self.computed[key_of(cell.at)].value


def computed(selection: Selection) -> Computed | None:
    measure = selection.measure
    return measure.computed.get(key_of(selection.at)) if isinstance(measure, ComputedMeasure) else None


def sources(selection: Selection) -> tuple[Selection, ...]:
    """The stored cells that a selection shows."""
    found = computed(selection)
    return found.sources if found else (selection,)


def is_attribute(measure: Measure) -> bool:
    return isinstance(measure, ComputedMeasure) and measure.attribute
