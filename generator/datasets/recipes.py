"""The filters and sums that give a figure from its verdicts, as `Trace` defines them."""

from collections.abc import Callable, Collection, Container, Mapping, Sequence

from generator.data_classes import immutable
from generator.figures.model import Cell, Measure


@immutable
class Part:
    """Two columns to sum over the rows that pass the filters. Without a column, each row counts once."""

    filters: Mapping[str, str | bool]  # for a column: the dimension that gives its value, or a flag's value
    numerator: str | None
    denominator: str | None


@immutable
class Wording:
    """How a file writes what a recipe names."""

    name: Callable[[str | None], str]  # a column, or for None the number of rows
    flags: tuple[str, str]  # false and true
    as_flags: Container[str] = ()  # the columns that it writes so, though a cell names their values in words

    def value(self, column: str, value: str | bool) -> str:
        if isinstance(value, bool):
            return self.flags[value]
        return self.flags[value == "true"] if column in self.as_flags else value


def parts_of(measure: Measure, dimensions: Collection[str], columns: Container[str]) -> list[Part]:
    """Most figures have one part. With several, as in an F1, their sums add up."""
    if (trace := measure.trace) is None:
        return []
    at = [name for name in dimensions if not trace.pair or name != trace.pair[1]]
    flags = {flag: True for flag, names in trace.main.items() if set(at).isdisjoint(names)}
    flags |= {} if "model" in at else {"extra": False}
    present = {flag: wanted for flag, wanted in flags.items() if flag in columns}
    return [
        Part({term.columns.get(name, name): name for name in at} | present, term.numerator, term.denominator)
        for term in trace.terms
    ]


class Recipe:
    """What is common to the cells of a measure that have the same dimensions."""

    def __init__(self, measure: Measure, parts: Sequence[Part], wording: Wording) -> None:
        self._parts, self._measure, self._wording = parts, measure, wording
        self._filters = [[(wording.name(n), n, v) for n, v in part.filters.items()] for part in parts]
        self._sums: dict[bool, tuple[str, str]] = {}

    def in_words(self, cell: Cell) -> tuple[str, str]:
        """The filters and the calculation, in French."""
        measure, name, value = self._measure, self._wording.name, self._wording.value
        filters = [
            " ; ".join(
                [f"{title} = {value(n, v if isinstance(v, bool) else cell.at[v])}" for title, n, v in some]
            )
            or "aucun"
            for some in self._filters
        ]
        if pair := measure.pair:
            other = f"avec celles où {name(pair[0])} = {cell.at.get(pair[1], '')}"
            return filters[0], f"Comparer {name(self._parts[0].numerator)} {other}, élément par élément."
        same = len(set(filters)) == 1
        listed = (
            filters[0] if same else " / ".join(f"({number}) {text}" for number, text in enumerate(filters, 1))
        )
        if cell.numerator is None:
            return listed, "Ce chiffre n’est pas une somme de ces lignes : voir sa définition."
        if same not in self._sums:
            self._sums[same] = (
                self._total([part.numerator for part in self._parts], same),
                self._total([part.denominator for part in self._parts], same),
            )
        above, below = self._sums[same]
        # A count is its numerator: its denominator only says among how many.
        if measure.unit == "count" and measure.scale == 1 and cell.value == cell.numerator:
            return listed, f"{above}, parmi {below}"
        return listed, f"{f'{measure.scale} × ' if measure.scale != 1 else ''}{above} ÷ {below}"

    def _total(self, columns: list[str | None], same: bool) -> str:
        name = self._wording.name
        sums = [f"somme de {name(column)}" if column else name(None) for column in columns]
        sums = sums if same else [f"{text} ({number})" for number, text in enumerate(sums, 1)]
        return f"[{' + '.join(sums)}]" if sums[1:] else sums[0]
