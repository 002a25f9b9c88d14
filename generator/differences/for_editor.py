"""A difference as the editor reads it, in a stopped build and in `marbre diff`."""

import json
from collections.abc import Iterable, Iterator

from generator.config.study import Study
from generator.data_classes import immutable
from generator.differences.faults import faults_behind
from generator.figures.difference import CellChange, Difference, headline_first
from generator.figures.model import Cell, Comparison, Measure
from generator.figures.selection import written_as
from generator.french.numbers import format_cell


@immutable
class Line:
    subject: str
    before: str = ""
    after: str = ""
    figure: str = ""  # the id of the cell that it is about
    minor: bool = False  # a paired test that did not cross the threshold of significance

    def __str__(self) -> str:
        sides = " → ".join(filter(None, (self.before, self.after)))
        return " ".join(f"{self.subject}: {sides}".splitlines())


@immutable
class Section:
    title: str
    lines: tuple[Line, ...]

    def abridged(self, most: int) -> list[str]:
        """The first lines that matter, then a count of the others."""
        kept = [str(line) for line in self.lines if not line.minor][:most] or [str(self.lines[0])]
        others = len(self.lines) - len(kept)
        return [*kept, f"… and {others} more"] if others else kept


def sections_of(difference: Difference) -> list[Section]:
    """What is frozen and moved. Sections with nothing to say are left out."""
    sections = {
        "Evidence files": (Line(file.name, after=file.status) for file in difference.files),
        "Models": _membership(difference.models_removed, difference.models_added),
        "Figures": (
            _cell_line(difference, change)
            for change in sorted(headline_first(difference.cells), key=_keeps_its_value)
        ),
        "Ranks": _ranks(difference),
        "Paired tests": _tests(difference),
        "Settings": (
            Line(f"{change.setting} of {change.measure}", str(change.before), str(change.after))
            for change in difference.settings
        ),
        "Disclosures": _disclosures(difference),
    }
    found = (Section(title, tuple(lines)) for title, lines in sections.items())
    return [section for section in found if section.lines]


def additions(difference: Difference) -> Section:
    lines = (_cell_line(difference, change) for change in difference.additions)
    return Section("New measures and breakdowns, which need no correction", tuple(lines))


def methods_note(study: Study, difference: Difference) -> list[str]:
    """Empty unless another revision of the methods may be why figures moved."""
    if not (difference.moved and difference.methods_changed):
        return []
    revisions = f"revision {difference.before.methods} to {difference.after.methods}"
    change = "an upgrade" if difference.after.methods > difference.before.methods else "a downgrade"
    opening = "Besides the evidence," if difference.files else "No evidence changed, but"
    note = f"{opening} {change} of Marbre changed its methods from {revisions}."
    if faults := [f"  {fault.editor}" for fault in faults_behind(study, difference).values()]:
        return [f"{note} Of the faults that it mends, this study may have met:", *faults]
    return [note]


def _keeps_its_value(change: CellChange) -> bool:
    return change.status == "changed" and "value" not in change.fields


def _membership(removed: Iterable[str], added: Iterable[str]) -> Iterator[Line]:
    yield from (Line(subject, after="removed") for subject in removed)
    yield from (Line(subject, after="added") for subject in added)


def _disclosures(difference: Difference) -> Iterator[Line]:
    """One that replaces another of its kind is given by the facts that differ."""
    added = list(difference.disclosures_added)
    for old in difference.disclosures_removed:
        new = next((other for other in added if other.kind == old.kind), None)
        if new is None:
            yield Line(old.kind, _json(old.facts), "absent")
            continue
        added.remove(new)
        for key in {**old.facts, **new.facts}:
            before, after = old.facts.get(key), new.facts.get(key)
            if before != after:
                yield Line(f"{key} of {old.kind}", _apart(before, after), _apart(after, before))
    yield from (Line(new.kind, "absent", _json(new.facts)) for new in added)


def _apart(fact: object, other: object) -> str:
    if isinstance(fact, list) and isinstance(other, list):
        return ", ".join(["…", *(_json(entry) for entry in fact if entry not in other)])
    return _json(fact)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _cell_line(difference: Difference, change: CellChange) -> Line:
    def in_full(measure: Measure, cell: Cell) -> str:
        moved = (f"{name} {_json(getattr(cell, name))}" for name in change.fields)
        return ", ".join([_value(measure, cell), *moved])

    before, after = difference.describe(change, _value)
    if before == after:
        before, after = difference.describe(change, in_full)
    subject = written_as(change.measure, change.at)
    return Line(subject, before or "absent", after or "absent", difference.figure(change))


def _value(measure: Measure, cell: Cell) -> str:
    value = format_cell(measure, cell)
    is_count = measure.unit == "count"
    if cell.denominator is None or (is_count and cell.value == cell.denominator):
        return value
    if cell.numerator is None or is_count:
        return f"{value} (of {cell.denominator})"
    return f"{value} ({cell.numerator:.12g}/{cell.denominator})"


def _ranks(difference: Difference) -> Iterator[Line]:
    for change in sorted(difference.ranks, key=lambda change: len(change.at)):
        before, after = (str(rank or "unranked") for rank in (change.before, change.after))
        yield Line(written_as(change.measure, change.at), before, after, difference.figure(change))


def _tests(difference: Difference) -> Iterator[Line]:
    for change in sorted(difference.comparisons, key=lambda change: (not change.flipped, len(change.at))):
        before, after = _test(change.before), _test(change.after)
        if before == after:
            before, after = (f"{before}, {_test_details(test)}" for test in (change.before, change.after))
        subject = f"{written_as(change.measure, change.at)} against {change.versus}"
        yield Line(subject, before, after, difference.figure(change), minor=not change.flipped)


def _test(test: Comparison | None) -> str:
    if test is None:
        return "absent"
    which = "planned" if test.correction == "planned" else "Holm's"
    return f"{which} p {test.p_used:.3g} ({'significant' if test.significant else 'within chance'})"


def _test_details(test: Comparison | None) -> str:
    assert test
    return f"p {test.p}, difference {test.difference}, detectable {test.detectable}, {test.units} units"
