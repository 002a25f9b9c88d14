"""What the panel says of a figure that is not a cell: a gap, a share, a rank, a p-value."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from generator.components.addresses import comparison_link
from generator.components.derivation import Derivation, Operand
from generator.components.facts import TESTS, value_name, where
from generator.figures.model import Comparison, Measure
from generator.figures.ranks import displayed
from generator.figures.selection import Selection
from generator.figures.standing import comparison, lead, rank_interval
from generator.french.numbers import MINUS, format_difference, format_exact, format_p, format_range
from generator.french.typography import typeset
from generator.french.words import counted

_MOST_NAMED = 8
_typeset = lru_cache(maxsize=512)(typeset)  # a table repeats the same few phrases
_CORRECTIONS = {
    "holm": "après correction de Holm sur toutes les paires",
    "planned": "après correction de Holm sur les seules comparaisons prévues",
}
_LEADS = {
    "firm": "Le hasard suffit difficilement à expliquer cet écart.",
    "chance": "Cet écart peut tenir au hasard.",
    "untested": "Cet écart n'a pas été testé.",
}
_FORMULAS = {
    "gap": ("Écart", f" {MINUS} "),
    "ratio": ("Rapport", " ÷ "),
    "quotient": ("Quotient", " ÷ "),
    "share": ("Part", " ÷ "),
    "sum": ("Somme", " + "),
    "product": ("Produit", " × "),
}
_AGGREGATES = {
    "mean": ("Moyenne", "La moyenne simple"),
    "median": ("Médiane", "La médiane"),
    "min": ("Minimum", "La plus basse"),
    "max": ("Maximum", "La plus haute"),
    "spread": ("Étendue", "L'écart entre la plus haute et la plus basse"),
}
_SCALE = f"Pour un même ordre, on obtient 1 ; pour l'ordre inverse, {MINUS}1."
_DESCRIBED = {
    "numerator": ("Compte", "Le numérateur du chiffre ci-dessous."),
    "denominator": ("Effectif", "Le nombre de cas sur lequel porte le chiffre ci-dessous."),
    "set_aside": ("Cas écartés", "Les cas laissés hors du calcul du chiffre ci-dessous."),
    "interval": ("Intervalle à 95 %", "Les valeurs compatibles avec les cas observés."),
    "low": ("Borne basse", "Le bas de l'intervalle à 95 % du chiffre ci-dessous."),
    "high": ("Borne haute", "Le haut de l'intervalle à 95 % du chiffre ci-dessous."),
    "stderr": ("Erreur type", "De combien le chiffre ci-dessous varierait, d'un échantillon à l'autre."),
    "per": ("Fréquence", "Le taux ci-dessous, ramené à une autre base."),
    "unpaired_interval": (
        "Intervalle de l'écart",
        "Il combine les intervalles à 95 % des deux chiffres, sans les comparer cas par cas.",
    ),
    "spearman": ("Corrélation de Spearman", f"La corrélation entre les rangs de deux classements. {_SCALE}"),
    "kendall": ("Tau de Kendall", f"L'accord de deux classements sur l'ordre de chaque paire. {_SCALE}"),
}
_OF_TESTS = {
    "p_value": (
        "Valeur p",
        "La probabilité d'observer un écart au moins aussi grand si {0} et {1} se valaient.",
    ),
    "gap_interval": (
        "Intervalle de l'écart",
        "Les écarts entre {0} et {1} compatibles avec les cas observés.",
    ),
    "detectable": (
        "Écart détectable",
        "Le plus petit écart entre {0} et {1} que ce test, pris seul, avait de bonnes chances de voir.",
    ),
}


class Explanation(NamedTuple):
    title: str
    text: str
    facts: Sequence[tuple[str, str]] = ()
    comparison: str = ""  # the address of the two cells' rows, side by side
    aside: bool = False  # the figure is its cell, and this only adds to it

    def stored(self) -> dict[str, object]:
        """For templates/scripts/figures."""
        facts = [(_typeset(name), _typeset(value)) for name, value in self.facts]
        fields = self._replace(title=_typeset(self.title), text=_typeset(self.text), facts=facts)._asdict()
        return {name: value for name, value in fields.items() if value}


def explain(derivation: Derivation) -> Explanation | None:
    explainer = _EXPLAINERS.get(derivation.operation)
    return explainer(derivation.operation, derivation.operands) if explainer and derivation.operands else None


def versus(first: Selection, second: Selection) -> Explanation | None:
    """The paired test of two rival cells. None if they are not rivals."""
    measure, link = first.measure, comparison_link(first, second)
    if not first.cell or not second.cell or measure is not second.measure:
        return None
    test = comparison(measure, first.cell, second.cell)
    if not test and not link:
        return None
    facts = _test_facts(measure, test) if test else []
    return Explanation(f"Face à {_name(second)}", _LEADS[lead(measure, first.cell, second.cell)], facts, link)


def _test_facts(measure: Measure, test: Comparison) -> list[tuple[str, str]]:
    gap = format_difference(test.difference, measure.unit, measure.precision)
    facts = [("Écart testé", f"{gap}, sur {counted(test.units, 'cas')}")]
    if test.interval:
        unit = "points" if measure.unit == "percent" else measure.unit
        facts.append(("Intervalle à 95 % de l'écart", format_range(*test.interval, unit, measure.precision)))
    return [
        *facts,
        ("Test", TESTS.get(measure.test_method or "", "test apparié")),
        ("Valeur p retenue", f"{format_p(test.p_used)}, {_CORRECTIONS[test.correction]}"),
        ("Avant correction", format_p(test.p)),
    ]


def _name(selection: Selection) -> str:
    compared = selection.measure.compared or ""
    if compared in selection.at:
        return value_name(selection.figures, compared, selection.at[compared])
    return where(selection.figures, selection.at) or selection.measure.label


def _rivalry(operands: Sequence[Operand]) -> Explanation | None:
    cells = [operand.cell for operand in operands if operand.cell]
    return versus(cells[0], cells[1]) if len(operands) == len(cells) == 2 else None


def _listed(texts: Sequence[str]) -> str:
    more = len(texts) - _MOST_NAMED
    return " ; ".join(texts if more < 2 else [*texts[:_MOST_NAMED], f"et {format_exact(more)} autres"])


def _formula(operation: str, operands: Sequence[Operand]) -> Explanation:
    title, sign = _FORMULAS[operation]
    texts = [operand.text for operand in operands]
    formula = sign.join(texts if len(texts) <= _MOST_NAMED else [*texts[:_MOST_NAMED], "…"])
    text = f"{formula}, calculé avant tout arrondi."
    if operation in ("gap", "ratio") and (tested := _rivalry(operands)):
        return tested._replace(title=title, text=f"{text} {tested.text}")
    return Explanation(title, text)


def _aggregate(operation: str, operands: Sequence[Operand]) -> Explanation:
    title, subject = _AGGREGATES[operation]
    values = _listed([operand.text for operand in operands])
    return Explanation(title, f"{subject} de {counted(len(operands), 'valeur')} : {values}.")


def _count(operation: str, operands: Sequence[Operand]) -> Explanation:
    names = [_name(operand.cell) if operand.cell else operand.text for operand in operands]
    return Explanation("Décompte", f"Ce qui est compté : {_listed(names)}.")


def _of_test(operation: str, operands: Sequence[Operand]) -> Explanation | None:
    if not (tested := _rivalry(operands)):
        return None
    title, text = _OF_TESTS[operation]
    names = (_name(operand.cell) for operand in operands if operand.cell)
    return tested._replace(title=title, text=f"{text.format(*names)} {tested.text}")


def _rank(operation: str, operands: Sequence[Operand]) -> Explanation:
    own, *others = operands
    title = "Rang" if operation == "rank" else "Rangs possibles"
    subject = f"{_name(own.cell)} ({own.text})" if own.cell else own.text
    text = f"La place de {subject} parmi {counted(len(operands), 'valeur')}, comparées telles qu'affichées."
    rivals = [(other.cell, other.text) for other in others if other.cell]
    if not own.cell or not own.cell.cell or len(rivals) < len(others):
        return Explanation(title, text, [("Autres valeurs", _listed([other.text for other in others]))])
    facts = _neighbours(own.cell, rivals)
    cells = [rival.cell for rival, _ in rivals if rival.cell and rival.measure is own.cell.measure]
    if len(cells) == len(rivals) and (ranks := rank_interval(own.cell.measure, own.cell.cell, cells)):
        possible = f"de {ranks[0]} à {ranks[1]}" if ranks[0] < ranks[1] else f"{ranks[0]} seulement"
        facts.append(("Rangs possibles", f"{possible}, d'après les tests deux à deux (à 95 %)"))
    return Explanation(title, text, facts)


def _neighbours(own: Selection, rivals: Sequence[tuple[Selection, str]]) -> list[tuple[str, str]]:
    """The rivals just above, level with and just below a cell."""
    named: dict[Fraction, list[str]] = {}
    for rival, text in rivals:
        if (found := _displayed(rival)) is not None:
            name = _name(rival) if _name(rival) != _name(own) else where(rival.figures, rival.at)
            named.setdefault(found, []).append(f"{name} ({text})")
    if (value := _displayed(own)) is None:
        return []
    places = {
        "Juste au-dessus": min((other for other in named if other > value), default=None),
        "À égalité": value,
        "Juste au-dessous": max((other for other in named if other < value), default=None),
    }
    return [(place, _listed(named[v])) for place, v in places.items() if v is not None and v in named]


def _displayed(selection: Selection) -> Fraction | None:
    return displayed(selection.measure, selection.cell) if selection.cell else None


_EXPLAINERS: dict[str, Callable[[str, Sequence[Operand]], Explanation | None]] = {
    **dict.fromkeys(_FORMULAS, _formula),
    **dict.fromkeys(_AGGREGATES, _aggregate),
    **dict.fromkeys(_OF_TESTS, _of_test),
    **dict.fromkeys(_DESCRIBED, lambda operation, operands: Explanation(*_DESCRIBED[operation])),
    "count": _count,
    "rank": _rank,
    "rank_interval": _rank,
}
