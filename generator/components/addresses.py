"""Where a study, a figure, a comparison and a model are, from the top of the site."""

import re
from functools import lru_cache
from hashlib import sha256
from urllib.parse import quote

from generator.figures.selection import Selection, anchor
from generator.french.words import slug

MODELS = "modeles"
_READABLE = re.compile(r"[A-Za-z0-9]+([._/-][A-Za-z0-9]+)*")
_LONGEST = 80
# Windows refuses these as folder names, and the list of models is index.html.
_TAKEN = re.compile(r"(con|prn|aux|nul|com\d|lpt\d|index)(\.|$)", re.IGNORECASE)


@lru_cache(maxsize=256)
def study_folder(study: str) -> str:
    return f"donnees/{quote(study)}/"


def definition_link(study: str, figure: str) -> str:
    return f"{study_folder(study)}chiffres/index.html#{anchor(figure)}"


def rows_link(selection: Selection) -> str:
    return figure_rows_link(selection.figures.study, selection.id)


def figure_rows_link(study: str, figure: str) -> str:
    return f"{study_folder(study)}lignes/index.html#{figure}"


def comparison_link(first: Selection, second: Selection) -> str:
    """The rows of two cells side by side. Empty unless they differ by the compared dimension alone."""
    compared = first.measure.compared or ""
    if first.measure is not second.measure or not first.measure.trace or compared not in first.at:
        return ""
    rival = second.at.get(compared)
    if rival is None or rival == first.at[compared] or {**first.at, compared: rival} != second.at:
        return ""
    return f"{rows_link(first)};contre={quote(rival, safe='')}"


def model_link(model: str) -> str:
    """It depends on the model's id alone, so that adding a study never moves a page.

    Ids that differ only by case share a page, as they would share a folder on most disks.
    """
    if len(model) <= _LONGEST and _READABLE.fullmatch(model) and not _TAKEN.match(model):
        folder = model.lower().replace("/", "--")
    else:
        digest = sha256(model.encode(errors="replace")).hexdigest()[:6]
        folder = f"{slug(model, _LONGEST) or 'modele'}-{digest}"
    return f"{MODELS}/{folder}/index.html"
