"""A measure narrowed to some of its cells, or to one: what an expression names and a table shows."""

import json
from collections.abc import Mapping
from dataclasses import field
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import islice
from urllib.parse import quote

from generator.data_classes import immutable
from generator.figures.model import At, Cell, Comparison, Figures, Measure, key_of
from generator.figures.standing import comparison
from generator.problems import suggest


class SelectionError(LookupError):
    """A dimension or a value that the measure lacks. The message names the nearest valid one."""


@immutable(eq=False)
class Selection:
    figures: Figures
    measure: Measure
    at: At = field(default_factory=dict)

    @cached_property
    def cell(self) -> Cell | None:
        """The cell with exactly these dimensions, if there is one."""
        return self.measure.cell(self.at)

    @property
    def id(self) -> str:
        return figure_id(self.figures.study, self.measure.id, self.at)

    def versus(self, other: "Selection") -> Comparison | None:
        """The paired test of this cell less the other."""
        if other.measure is not self.measure or not self.cell or not other.cell:
            return None
        return comparison(self.measure, self.cell, other.cell)

    def narrow(self, at: Mapping[str, str]) -> "Selection":
        known = self.measure.dimensions
        for dimension, value in at.items():
            if dimension not in known:
                hint = suggest(dimension, known)
                raise SelectionError(f"{self.measure.id} has no dimension {dimension!r}. {hint}")
            if value not in known[dimension]:
                hint = suggest(value, known[dimension])
                raise SelectionError(f"{self.measure.id} has no {dimension} {value!r}. {hint}")
        return Selection(self.figures, self.measure, {**self.at, **at})

    def along(self, dimension: str) -> dict[str, "Selection"]:
        """The cells that differ from this selection by `dimension` alone, by their value of it."""
        values = self.measure.dimensions.get(dimension, [])
        found = {v: Selection(self.figures, self.measure, {**self.at, dimension: v}) for v in values}
        return {value: selection for value, selection in found.items() if selection.cell}

    def missing(self) -> list[str]:
        """The fewest dimensions still to be named for this selection to be a cell."""
        wider = [cell.at for cell in self.measure.cells if self.at.items() <= cell.at.items()]
        wider += (cell.at for some in self.measure.unlisted for cell in islice(some.within(self.at), 1))
        return [dimension for dimension in min(wider, key=len, default={}) if dimension not in self.at]


def figure_id(study: str, measure: str, at: At) -> str:
    """`tri/accuracy?model=alpha`: names a cell in pages, links and corrections."""
    query = "&".join(f"{_quoted(dimension)}={_quoted(value)}" for dimension, value in key_of(at))
    return f"{_quoted(study)}/{_quoted(measure)}{'?' if query else ''}{query}"


def written_as(name: str, at: At) -> str:
    """The expression for a measure's cell: `accuracy(model="alpha")`."""
    if not all(dimension.isidentifier() for dimension in at):
        return f"{name}({json.dumps(dict(at), ensure_ascii=False)})"
    arguments = ", ".join(f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in at.items())
    return f"{name}({arguments})" if at else name


@lru_cache(maxsize=4096)
def _quoted(name: str) -> str:
    return quote(name, safe="")


def anchor(figure: str) -> str:
    """A stable HTML id for a figure's id."""
    return "c-" + sha256(figure.encode()).hexdigest()[:10]
