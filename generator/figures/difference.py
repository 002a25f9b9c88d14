"""What moved between two versions of a study's figures, told apart from what is free to change.

Labels, definitions, display names and order are free, and are not reported. New measures and breakdowns
are free too, and are reported as `additions`. All the rest is frozen.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, replace
from typing import Literal, TypeVar

import orjson

from generator.data_classes import immutable
from generator.figures.listing import listed_alike
from generator.figures.model import At, AtKey, Cell, Comparison, Disclosure, Figures, Measure, key_of
from generator.figures.ranks import rank_cells
from generator.figures.selection import figure_id

FROZEN_SETTINGS = ("unit", "better", "precision", "scale", "compared")

Status = Literal["added", "removed", "changed"]
# For each measure, its breakdowns: the sorted dimensions of their cells, as in ("langue", "model").
Scope = Mapping[str, tuple[tuple[str, ...], ...]]
Key = TypeVar("Key")
Value = TypeVar("Value")


@immutable
class FileChange:
    name: str
    status: Status


@immutable
class CellChange:
    measure: str
    at: At
    before: Cell | None
    after: Cell | None

    @property
    def status(self) -> Status:
        return _status(self.before, self.after)

    @property
    def fields(self) -> list[str]:
        """The fields of the cell that differ, when it exists on both sides."""
        if self.before is None or self.after is None:
            return []
        return [f.name for f in fields(Cell) if getattr(self.before, f.name) != getattr(self.after, f.name)]


@immutable
class ComparisonChange:
    measure: str
    at: At
    versus: str
    before: Comparison | None
    after: Comparison | None

    @property
    def flipped(self) -> bool:
        """Whether a gap became significant, or ceased to be."""
        return bool(self.before and self.after and self.before.significant != self.after.significant)


@immutable
class SettingChange:
    measure: str
    setting: str  # one of FROZEN_SETTINGS
    before: str | int | None
    after: str | int | None


@immutable
class RankChange:
    measure: str
    at: At
    before: int | None
    after: int | None


@immutable
class Difference:
    before: Figures
    after: Figures
    files: tuple[FileChange, ...]
    cells: tuple[CellChange, ...]  # a new model, label or guardrail adds cells here, not to `additions`
    comparisons: tuple[ComparisonChange, ...]
    settings: tuple[SettingChange, ...]
    disclosures_removed: tuple[Disclosure, ...]
    disclosures_added: tuple[Disclosure, ...]
    models_removed: tuple[str, ...]
    models_added: tuple[str, ...]
    ranks: tuple[RankChange, ...]  # they follow from the cells and the settings
    additions: tuple[CellChange, ...]  # the cells of new measures and breakdowns

    @property
    def moved(self) -> bool:
        """Whether anything frozen changed."""
        changes = (self.files, self.cells, self.comparisons, self.settings, self.ranks)
        said = (self.disclosures_removed, self.disclosures_added, self.models_removed, self.models_added)
        return any(changes) or any(said)

    @property
    def methods_changed(self) -> bool:
        """Whether another revision of Marbre's methods computed `after`. By itself, this is free."""
        return self.before.methods != self.after.methods

    @property
    def renamed(self) -> bool:
        """Whether a model is shown under another name. This is free."""
        return any(self.before.name("model", m) != self.after.name("model", m) for m in self.before.models)

    def figure(self, change: CellChange | RankChange | ComparisonChange) -> str:
        return figure_id(self.after.study, change.measure, change.at)

    def describe(self, change: CellChange, words: Callable[[Measure, Cell], str]) -> tuple[str, str]:
        """The cell before and after, each under its own version's measure. An absent side is empty."""
        sides = ((self.before, change.before), (self.after, change.after))
        old, new = (words(figures.measures[change.measure], cell) if cell else "" for figures, cell in sides)
        return old, new


def compare(before: Figures, after: Figures) -> Difference:
    kept = restrict(after, scope_of(before))
    pairs = [(old, kept.measures.get(name)) for name, old in before.measures.items()]
    moved = [(old, new) for old, new in pairs if old != new]
    moved = [listed_alike(old, new) if new else (old, new) for old, new in moved]
    new_disclosures = _missing(after.disclosures, before.disclosures)
    return Difference(
        before=before,
        after=after,
        files=tuple(
            FileChange(name, _status(old, new))
            for name, old, new in sorted(_differing(before.inputs, after.inputs), key=lambda found: found[0])
        ),
        cells=tuple(change for old, new in moved for change in _cells(old, new)),
        comparisons=tuple(change for old, new in moved for change in _comparisons(old, new)),
        settings=tuple(change for old, new in moved if new for change in _settings(old, new)),
        disclosures_removed=_missing(before.disclosures, after.disclosures),
        disclosures_added=tuple(d for d in new_disclosures if d in kept.disclosures),
        models_removed=tuple(model for model in before.models if model not in after.models),
        models_added=tuple(model for model in after.models if model not in before.models),
        ranks=tuple(change for old, new in moved if new for change in _ranks(old, new)),
        additions=tuple(_additions(kept, after)),
    )


def headline_first(changes: Iterable[CellChange]) -> list[CellChange]:
    """Overall figures in the order of their measures, then ever finer breakdowns."""
    return sorted(changes, key=lambda change: max(len(change.at), 1))


def scope_of(figures: Figures) -> Scope:
    return {
        name: tuple(sorted(set(map(_breakdown, measure.breakdowns))))
        for name, measure in sorted(figures.measures.items())
    }


def restrict(figures: Figures, scope: Scope) -> Figures:
    """These figures without the measures and breakdowns outside `scope`, nor what is said of those alone."""
    measures = {
        name: replace(
            measure,
            cells=tuple(cell for cell in measure.cells if _breakdown(cell.at) in scope[name]),
            comparisons=tuple(test for test in measure.comparisons if _breakdown(test.at) in scope[name]),
        )
        for name, measure in figures.measures.items()
        if name in scope
    }
    outside = {
        "measure": figures.measures.keys() - measures.keys(),
        "table": _tables(figures.measures.values()) - _tables(measures.values()),
    }
    disclosures = tuple(
        disclosure
        for disclosure in figures.disclosures
        if not any(str(disclosure.facts.get(key, "")) in names for key, names in outside.items())
    )
    return replace(figures, measures=measures, disclosures=disclosures)


def disclosure_key(disclosure: Disclosure) -> bytes:
    """The same for equal facts, whether they were just computed or read back from JSON."""
    return orjson.dumps([disclosure.kind, disclosure.facts], option=orjson.OPT_SORT_KEYS)


def _breakdown(dimensions: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(dimensions))


def _tables(measures: Iterable[Measure]) -> set[str]:
    return {measure.trace.table for measure in measures if measure.trace}


def _status(before: object, after: object) -> Status:
    return "added" if before is None else "removed" if after is None else "changed"


def _differing(
    before: Mapping[Key, Value], after: Mapping[Key, Value]
) -> Iterator[tuple[Key, Value | None, Value | None]]:
    for key in {**before, **after}:
        if before.get(key) != after.get(key):
            yield key, before.get(key), after.get(key)


def _missing(these: Iterable[Disclosure], those: Iterable[Disclosure]) -> tuple[Disclosure, ...]:
    known = set(map(disclosure_key, those))
    return tuple(disclosure for disclosure in these if disclosure_key(disclosure) not in known)


def _cells(old: Measure, new: Measure | None) -> Iterator[CellChange]:
    for key, before, after in _differing(old.by_key, new.by_key if new else {}):
        cell = after or old.by_key[key]
        yield CellChange(old.id, cell.at, before, after)


def _comparisons(old: Measure, new: Measure | None) -> Iterator[ComparisonChange]:
    for (key, versus), before, after in _differing(_tests(old), _tests(new) if new else {}):
        # Revision 1 stored no interval, and gaining one is free.
        if not (before and after and before == after._replace(interval=None)):
            yield ComparisonChange(old.id, dict(key), versus, before, after)


def oriented_tests(measure: Measure) -> Iterator[Comparison]:
    """Each paired test one way round, since the order of the models is free."""
    dimension = measure.compared or ""
    for test in measure.comparisons:
        yield test.reversed(dimension) if test.at.get(dimension, "") > test.versus else test


def _tests(measure: Measure) -> dict[tuple[AtKey, str], Comparison]:
    return {(key_of(test.at), test.versus): test for test in oriented_tests(measure)}


def _settings(old: Measure, new: Measure) -> Iterator[SettingChange]:
    for name in FROZEN_SETTINGS:
        if getattr(old, name) != getattr(new, name):
            yield SettingChange(old.id, name, getattr(old, name), getattr(new, name))


def _ranks(old: Measure, new: Measure) -> Iterator[RankChange]:
    for key, before, after in _differing(_ranking(old), _ranking(new)):
        yield RankChange(old.id, (new.by_key.get(key) or old.by_key[key]).at, before, after)


def _ranking(measure: Measure) -> dict[AtKey, int]:
    """The rank of each cell among those that differ from it along the compared dimension alone."""
    if measure.compared is None or measure.better == "none":
        return {}
    rivals: dict[AtKey, dict[AtKey, Cell]] = {}
    for key, cell in measure.by_key.items():
        if measure.compared in cell.at:
            rivals.setdefault(key_of({**cell.at, measure.compared: ""}), {})[key] = cell
    return {key: rank for cells in rivals.values() for key, rank in rank_cells(measure, cells).items()}


def _additions(kept: Figures, after: Figures) -> Iterator[CellChange]:
    for name, measure in after.measures.items():
        known = kept.measures[name].by_key if name in kept.measures else {}
        for key, cell in measure.by_key.items():
            if key not in known:
                yield CellChange(name, cell.at, None, cell)
