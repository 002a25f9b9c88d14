"""What chiffres.json holds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from generator.data_classes import immutable
from generator.figures.records import At, AtKey, Cell, Comparison, Sample, Trace, Unlisted, key_of
from generator.stats.recipe import OTHER, Breakdown, Recipe, Term

if TYPE_CHECKING:
    from generator.figures.derive import OnDemand

__all__ = ["OTHER", "At", "AtKey", "Cell", "Comparison", "Sample", "Term", "Trace", "Unlisted", "key_of"]

FORMAT = 1
_MOST_KNOWN = 5000  # derived tests; reading more of them back is no quicker than deriving them

Unit = Literal["percent", "count", "number", "points", "words", "usd", "seconds", "date"]
Better = Literal["higher", "lower", "none"]

# What readers call the dimensions that several kinds share.
DIMENSION_NAMES = {
    "model": "Modèle",
    "other": "Comparé à",
    "prompt": "Consigne",
    "repeat": "Répétition",
    "label": "Étiquette",
    "gold": "Référence",
    "answer": "Réponse",
    "annotator": "Annotation",
    "task": "Tâche",
    "metric": "Métrique",
}


class Outline(NamedTuple):
    """What names a measure and its cells."""

    id: str
    label: str
    unit: Unit
    better: Better
    compared: str | None
    dimensions: Mapping[str, list[str]]


@immutable
class Measure:
    id: str
    label: str
    definition: str
    unit: Unit
    better: Better
    cells: tuple[Cell, ...]
    precision: int = 1  # decimals shown; ranks and colours use the same
    scale: int = 1  # value = scale × numerator / denominator, as in "per 1,000"
    compared: str | None = "model"  # the dimension along which cells are ranked and tested
    interval_method: str | None = None  # "wilson", "bootstrap" or "student"
    test_method: str | None = None  # "mcnemar" or "bootstrap"
    comparisons: tuple[Comparison, ...] = ()
    trace: Trace | None = None
    unlisted: tuple[Unlisted, ...] = ()
    derived: tuple[Breakdown, ...] = ()  # those whose tests or pairs come on demand from the next two
    recipe: Recipe | None = None
    sample: Sample | None = None

    @cached_property
    def by_key(self) -> dict[AtKey, Cell]:
        return {key_of(cell.at): cell for cell in self.cells}

    @cached_property
    def tests(self) -> dict[tuple[AtKey, str | None], Comparison]:
        return {(key_of(test.at), test.versus): test for test in self.comparisons}

    @cached_property
    def dimensions(self) -> dict[str, list[str]]:
        """Each dimension with its values, in the order of the cells."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for cell in (*(cell for some in self.unlisted for cell in some.cells), *self.cells):
            for dimension, value in cell.at.items():
                found[dimension][value] = None
        for name, values in (level for some in self.unlisted for level in some.levels.items()):
            found[name] = dict.fromkeys(values) | found.get(name, {})
        return {dimension: list(values) for dimension, values in found.items()}

    @property
    def outline(self) -> Outline:
        return Outline(self.id, self.label, self.unit, self.better, self.compared, self.dimensions)

    @property
    def pair(self) -> tuple[str, str] | None:
        """The two dimensions of a measure, such as an agreement, that is the same each way round."""
        return self.trace.pair if self.trace else None

    def mirrored(self, at: At) -> At | None:
        """The same pair the other way round, if these dimensions name one."""
        if not self.pair or not all(side in at for side in self.pair):
            return None
        first, second = self.pair
        return {**at, first: at[second], second: at[first]}

    @property
    def exhaustive(self) -> bool:
        return not self.unlisted and not self.derived

    @cached_property
    def breakdowns(self) -> list[Breakdown]:
        """Each set of dimensions that some cell has, listed or not."""
        found = (
            *(tuple(cell.at) for cell in self.cells),
            *(some.breakdown for some in self.unlisted if some.cells),
        )
        return sorted(dict.fromkeys(found), key=len) if self.unlisted else list(dict.fromkeys(found))

    def derives(self, dimensions: Iterable[str]) -> Breakdown | None:
        """The breakdown that has these dimensions, if its tests or pairs come on demand."""
        return self._derived.get(frozenset(dimensions)) if self.derived else None

    @cached_property
    def _derived(self) -> dict[frozenset[str], Breakdown]:
        return {frozenset(breakdown): breakdown for breakdown in self.derived}

    @cached_property
    def _on_demand(self) -> "OnDemand":
        # Only a large study needs numpy to be read.
        from generator.figures.derive import OnDemand

        assert self.recipe and self.sample
        return OnDemand(self, self.recipe, self.sample.table)

    def cell(self, at: At) -> Cell | None:
        found = self.by_key.get(key_of(at))
        return found or (next(self.cells_at(at, at), None) if self.unlisted else None)

    def cells_at(self, at: At, dimensions: Iterable[str] | None = None) -> Iterator[Cell]:
        """The cells that have these values, listed or not; with `dimensions`, those that have just these."""
        wanted = None if dimensions is None else set(dimensions)
        blocks = [some for some in self.unlisted if wanted in (None, set(some.breakdown))]
        if not blocks and wanted == set(at):
            yield from filter(None, [self.by_key.get(key_of(at))])
        elif not blocks or wanted is None:
            covered = [set(some.breakdown) for some in blocks]
            found = (cell for cell in self.cells if at.items() <= cell.at.items())
            yield from (c for c in found if wanted in (None, c.at.keys()) and c.at.keys() not in covered)
        for some in blocks:
            if breakdown := self.pair and self.derives(some.breakdown):
                yield from self._on_demand.pair_cells([cell.at for cell in some.within(at)], breakdown)
            else:
                yield from (self.by_key.get(key_of(cell.at), cell) for cell in some.within(at))

    def row(self, at: At) -> list[Cell]:
        """The cells that differ from `at` along the compared dimension alone, its own included."""
        if not self.compared or self.compared not in at:
            return []
        found = (self.cell({**at, self.compared: value}) for value in self.dimensions.get(self.compared, ()))
        return [cell for cell in found if cell]

    def test(self, at: At, versus: str) -> Comparison | None:
        """The paired test of the cell `at` less the one that has `versus` along the compared dimension."""
        if not self.compared or self.compared not in at:
            return None
        own = at[self.compared]
        if breakdown := self.derives(at):
            found = self._derived_test(at, versus, breakdown)
        else:
            other = {**at, self.compared: versus}
            found = self.tests.get((key_of(at), versus)) or self.tests.get((key_of(other), own))
        return found.reversed(self.compared) if found and found.versus == own else found

    def _derived_test(self, at: At, versus: str, breakdown: Breakdown) -> Comparison | None:
        assert self.sample
        known, key = self.sample.known, (self.id, key_of(at), versus)
        if key in known:
            return known[key]
        found = self._on_demand.test(at, versus, breakdown)
        if len(known) < _MOST_KNOWN:
            known[key] = found
        return found

    def row_tests(self, at: At) -> list[Comparison]:
        """The test of each pair in the row of `at`."""
        pairs = combinations(self.row(at), 2)
        return [test for one, other in pairs if (test := self.test(one.at, other.at[str(self.compared)]))]

    def exact(self, cell: Cell) -> Fraction | None:
        """The value as a fraction, to be rounded once: through a float, 23/80 would show as 28,7 %."""
        if cell.value is None:
            return None
        if self.unit != "count" and cell.numerator is not None and cell.denominator:
            above, below = Decimal(str(cell.numerator)).as_integer_ratio()
            if abs(cell.numerator * self.scale / cell.denominator - cell.value) < 1e-9:
                return Fraction(above * self.scale, below * cell.denominator)
        return Fraction(Decimal(str(cell.value)))


@dataclass(frozen=True)
class Disclosure:
    """Something that the pages must say by themselves. Its `facts` are frozen; its wording is not.

    | kind | facts |
    |---|---|
    | labelled_by | gold (its name), by (people, model, construction or unstated), who (optional) |
    | set_aside | table, total, judged, reasons (French reason to count) |
    | excluded_run | model, prompt and repeat (optional), reason |
    | unreadable | policy (wrong, excluded or label), label (optional) |
    | by_construction | measure, at (optional), reason |
    | small_sample | units (the smallest number of independent units), of (units or clusters) |
    | prompts | runs (each with model, prompt, hash), when runs do not share one prompt |
    | repeats | fewest, most (the repeats that a figure is the mean of) |
    | remark | text (French) |
    """

    kind: str
    facts: Mapping[str, Any]


@immutable
class Figures:
    study: str
    measures: Mapping[str, Measure]
    version: int = 0
    fingerprint: str = ""
    inputs: Mapping[str, str] = field(default_factory=dict)  # evidence file to SHA-256
    corrections: tuple[str, ...] = ()  # the corrections applied so far, by name
    methods: int = 1  # the revision of Marbre's methods
    models: tuple[str, ...] = ()
    disclosures: tuple[Disclosure, ...] = ()
    # Free to change: how to show each dimension's values, and (under "") the dimension itself.
    names: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Free to change: what is known of each model, such as its vendor. Dates are ISO text.
    attributes: Mapping[str, Mapping[str, str | float | bool]] = field(default_factory=dict)
    exhaustive: bool = True  # computed to list every cell and test, as revision 1 always was

    def name(self, dimension: str, value: str = "") -> str:
        return self.names.get(dimension, {}).get(value) or value or dimension
