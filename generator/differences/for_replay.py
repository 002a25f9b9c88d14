"""The report of rejouer.py, in French. It leads with the figures that articles cite."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from generator.data_classes import immutable
from generator.figures.difference import CellChange, ComparisonChange, Difference, FileChange, disclosure_key
from generator.figures.model import At, Cell, Comparison, Figures
from generator.french.numbers import format_cell, format_exact, format_interval, format_number, format_p

Item = TypeVar("Item")

_STATUSES = {"added": "ajouté", "removed": "manquant", "changed": "modifié"}
_SETTINGS = {
    "unit": "unité",
    "better": "sens",
    "precision": "décimales",
    "scale": "échelle",
    "compared": "dimension comparée",
}


@immutable
class Report:
    cited: Sequence[str]  # the ids of the figures that articles show, the most prominent first
    whole: bool

    def files(self, changes: Sequence[FileChange], absent: Sequence[str]) -> Iterator[str]:
        title = "Fichiers qui diffèrent de l’archive publiée"
        yield from self._list(title, changes, lambda change: f"{change.name} : {_STATUSES[change.status]}", 8)
        title = "Fichiers non diffusés, dont les chiffres ne peuvent pas être rejoués"
        yield from self._list(title, absent, str, 8)

    def agreement(self, difference: Difference) -> Iterator[str]:
        yield from self._additions(difference)
        total = _total(difference.before)
        figures = f"les {format_number(total)} chiffres publiés" if total > 1 else "le chiffre publié"
        yield f"\nTout concorde : le calcul redonne {figures}."
        yield f"Empreinte : {difference.before.fingerprint}"

    def difference(self, difference: Difference, fingerprint: str, *, incomplete: bool) -> Iterator[str]:
        before, change = difference.before, partial(_change, difference)
        moved = {difference.figure(cell): cell for cell in difference.cells}
        # Values that move come before intervals that do.
        cited = sorted((moved.pop(figure) for figure in self.cited if figure in moved), key=_keeps_its_value)
        others = sorted(moved.values(), key=lambda cell: (_keeps_its_value(cell), len(cell.at)))
        yield from self._list("Chiffres cités par les articles (publié → recalculé)", cited, change, 20)
        title = "Autres chiffres" if cited else "Chiffres"
        yield from self._list(f"{title} (publié → recalculé)", others, change, 10)
        tests = sorted(difference.comparisons, key=lambda test: (not test.flipped, len(test.at)))
        flipped = format_number(sum(test.flipped for test in tests))
        title = f"Tests appariés, dont {flipped} de conclusion différente (publié → recalculé)"
        yield from self._list(title, tests, partial(_test_change, before), 5)
        yield from self._list("Autres écarts", list(_others(difference)), str, 5)
        yield from self._additions(difference)
        yield ""
        if fingerprint != before.fingerprint:
            yield f"Empreinte : {before.fingerprint} → {fingerprint}"
        if not (count := len(difference.cells)):
            yield "Aucun chiffre ne bouge, mais l’étude n’est plus celle qui a été publiée."
        else:
            verb = "chiffres diffèrent" if count > 1 else "chiffre diffère"
            yield f"{format_number(count)} {verb}, pour {format_number(_total(before))} dans l’archive."
            if self.cited:
                counts = f"{format_number(len(cited))} sur {format_number(len(self.cited))}"
                yield f"Parmi ceux que les articles citent : {counts}."
        if incomplete:
            yield "Des fichiers non diffusés manquent au calcul : un écart ne prouve donc pas une erreur."

    def _additions(self, difference: Difference) -> Iterator[str]:
        def line(new: CellChange) -> str:
            after = difference.after
            return f"{_name(after, new.measure, new.at)} : {_cell(after, new.measure, new.after)}"

        return self._list("Chiffres nouveaux, absents de l’archive", difference.additions, line, 5)

    def _list(
        self, title: str, items: Sequence[Item], line: Callable[[Item], str], most: int
    ) -> Iterator[str]:
        listed = items if self.whole or len(items) <= most + 1 else items[:most]
        if items:
            yield from ("", f"{title} :", *(f"  {line(item)}" for item in listed))
        if hidden := len(items) - len(listed):
            yield f"  … et {format_number(hidden)} autres, que l’option --tout affiche."


def _keeps_its_value(change: CellChange) -> bool:
    return change.status == "changed" and "value" not in change.fields


def _test_change(figures: Figures, test: ComparisonChange) -> str:
    name = _name(figures, test.measure, test.at)
    return f"{name}, contre {test.versus} : {_test(test.before)} → {_test(test.after)}"


def _change(difference: Difference, change: CellChange) -> str:
    sides = ((difference.before, change.before), (difference.after, change.after))
    old, new = (_cell(figures, change.measure, cell) for figures, cell in sides)
    if old == new:
        # What moved is hidden by the rounding, or is not displayed at all.
        old, new = (
            f"{old}, {', '.join(f'{name} = {getattr(cell, name)}' for name in change.fields)}"
            for _, cell in sides
        )
    figures = difference.before if change.before else difference.after
    return f"{_name(figures, change.measure, change.at)} : {old} → {new}"


def _name(figures: Figures, measure: str, at: At) -> str:
    where = ", ".join(f"{dimension}={value}" for dimension, value in at.items())
    return f"{figures.measures[measure].label} [{measure}{', ' if where else ''}{where}]"


def _cell(figures: Figures, name: str, cell: Cell | None) -> str:
    if cell is None:
        return "absent"
    measure, details = figures.measures[name], []
    if cell.numerator is not None and cell.denominator is not None:
        details.append(f"{format_exact(cell.numerator)} sur {format_number(cell.denominator)}")
    if cell.interval:
        details.append(f"de {format_interval(measure, cell)}")
    return format_cell(measure, cell) + (f" ({' ; '.join(details)})" if details else "")


def _test(test: Comparison | None) -> str:
    if test is None:
        return "absent"
    return (
        f"écart {format_number(test.difference, 3)}, n = {format_number(test.units)}, {format_p(test.p_holm)}"
    )


def _others(difference: Difference) -> Iterator[str]:
    for change in difference.settings:
        name = _name(difference.before, change.measure, {})
        yield f"{name}, {_SETTINGS[change.setting]} : {change.before} → {change.after}"
    yield from (f"Modèle disparu : {model}" for model in difference.models_removed)
    yield from (f"Modèle nouveau : {model}" for model in difference.models_added)
    yield from (f"Mention disparue : {disclosure_key(d).decode()}" for d in difference.disclosures_removed)
    yield from (f"Mention nouvelle : {disclosure_key(d).decode()}" for d in difference.disclosures_added)


def _total(figures: Figures) -> int:
    return sum(len(measure.cells) for measure in figures.measures.values())
