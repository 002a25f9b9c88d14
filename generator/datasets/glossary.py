"""A French title and description for every column of verdicts."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from generator.config.documents import read_yaml
from generator.evidence.columns import headings
from generator.figures.model import Figures
from generator.french.typography import typeset
from generator.french.words import capitalise
from generator.measures.declare import Verdicts
from generator.problems import Problems

UNKNOWN = "Colonne propre à cette étude."
_MEASURES_NAMED = 3
# The columns that the engine adds, as in measures/sums.py: a pattern, a title and a description.
_ADDED = (
    ("row_if_(.+)", "Si « {0} »", "1 si « {0} » n’est pas nul."),
    ("(.+)_if_known", "{0} (si connu)", "Comme « {0} », mais 0 quand sa valeur manque."),
    ("(.+?)_if_(.+)", "{0} (si « {1} »)", "Comme « {0} », mais 0 quand « {1} » vaut 0."),
    ("(?:has|with)_(.+)", "{0} : renseigné", "1 si la ligne compte et que « {0} » a une valeur."),
    ("first_(.+)", "{0} : première fois", "1 à la première ligne où paraît cette valeur de « {0} »."),
)


def describe_columns(verdicts: Verdicts, figures: Figures) -> dict[str, tuple[str, str]]:
    """No two columns get the same title."""
    given, roles = headings(verdicts, figures), _roles(verdicts, figures)

    def described(name: str) -> tuple[str, str]:
        title, text = _known().get(f"{verdicts.name}.{name}") or _known().get(name) or ("", "")
        if name in verdicts.errors:
            return capitalise(
                verdicts.errors[name]
            ), f"1 en cas d’erreur de ce type : {verdicts.errors[name]}."
        if name in given or title:
            title = given.get(name, title)
            return title, text or f"{title}."
        for pattern, title, text in _ADDED:
            if match := re.fullmatch(pattern, name.rstrip("_")):
                titles = [described(part)[0] for part in match.groups()]
                return title.format(*titles), text.format(*titles)
        if name == verdicts.cluster:
            return capitalise(figures.name(name)), _known()["cluster"][1]
        return name, UNKNOWN

    found = {name: described(str(name)) for name in verdicts.frame.columns}
    counts = Counter(title for title, _ in found.values())
    return {
        name: (
            typeset(title if counts[title] == 1 else f"{title} ({name})"),
            typeset(text + roles.get(name, "")),
        )
        for name, (title, text) in found.items()
    }


def _roles(verdicts: Verdicts, figures: Figures) -> dict[str, str]:
    """For each column that measures read, a sentence that names them."""
    labels: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for measure in figures.measures.values():
        if measure.trace and measure.trace.table == verdicts.name:
            for term in measure.trace.terms:
                labels[term.numerator or "", "Sert au calcul de"][f"« {measure.label} »"] = None
                labels[term.denominator or "", "Désigne les lignes retenues pour"][f"« {measure.label} »"] = (
                    None
                )
    roles: dict[str, str] = defaultdict(str)
    for (name, role), names in labels.items():
        more = ", etc" if len(names) > _MEASURES_NAMED else ""
        roles[name] += f" {role} {', '.join(list(names)[:_MEASURES_NAMED])}{more}."
    return roles


@cache
def _known() -> Mapping[str, tuple[str, str]]:
    document = read_yaml(Path(__file__).with_name("glossary.yaml"), "glossary.yaml", Problems())
    assert document
    return {
        name: (entry.partition(" | ")[0], entry.partition(" | ")[2]) for name, entry in document.data.items()
    }
