"""A page for each model, with what every study measured on it."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from html import escape
from typing import NamedTuple

from generator.components import facts
from generator.components.addresses import MODELS, comparison_link, figure_rows_link, model_link, rows_link
from generator.components.filters import inline
from generator.config.study import Study
from generator.evidence.counts import counts
from generator.figures.model import Cell, Figures, Measure
from generator.figures.ranks import rank_cells
from generator.figures.selection import Selection, figure_id
from generator.french.dates import format_date
from generator.french.markup import verbatim_html
from generator.french.numbers import NBSP, NO_VALUE, format_cell, format_exact, format_interval
from generator.french.words import ordinal_suffix
from generator.pages.definitions import fitting
from generator.pages.layout import File, Layout
from generator.pages.lines import Line, Lines

MOST_DETAILED = 10_000  # lines of breakdowns on all the pages together, shared among the studies
_MOST_RIVALS = 12  # more are left to the list on the evidence page
_MARKS = {"error": ' class="figure corrected"', "update": ' class="figure corrected updated"'}
_ATTRIBUTES = {"vendor": "Éditeur", "size": "Taille", "open": "Poids ouverts", "date": "Sortie"}


class Breakdown(NamedTuple):
    lines: Lines
    omitted: int
    link: str


class Section(NamedTuple):
    """One model in one study."""

    study: Study
    version: int
    model: str
    name: str
    attributes: list[tuple[str, str]]
    lines: Lines
    breakdowns: list[Breakdown]
    rivals: list[tuple[str, str]]  # each with the address of its comparison
    others: str  # where to choose a rival


def model_files(
    layout: Layout,
    studies: Sequence[Study],
    figures: Mapping[str, Figures],
    citing: Mapping[str, Sequence[tuple[str, str]]],
    marks: Mapping[str, str],
) -> Iterator[File]:
    """`marks` says, of each figure that has moved, whether an error or an update moved it."""
    pages: dict[str, list[Section]] = defaultdict(list)
    for study in studies:
        for section in _sections(study, figures[study.name], marks, MOST_DETAILED // max(len(studies), 3)):
            pages[model_link(section.model)].append(section)
    listed = sorted(pages.items(), key=lambda page: (page[1][0].name.casefold(), page[0]))
    yield layout.page("models.html", f"{MODELS}/index.html", "Modèles", models=listed)
    for path, sections in listed:
        name, draft = sections[0].name, all(section.study.draft for section in sections)
        context = {"sections": sections, "citing": citing, "draft": draft}
        yield layout.page("model.html", path, name, f"Tout ce que ce site a mesuré sur {name}.", **context)


def _sections(study: Study, figures: Figures, marks: Mapping[str, str], most_lines: int) -> Iterator[Section]:
    measures = [measure for measure in figures.measures.values() if "model" in measure.dimensions]
    own = {measure.id: _by_model(measure) for measure in measures}
    # Whole tables, the same for every model.
    shapes = Counter(
        (m.id, frozenset(c.at)) for m in measures for c in m.cells if "model" in c.at and len(c.at) > 1
    )
    listed = fitting(shapes, most_lines)
    ranks = {measure.id: _ranks(measure, figures.models) for measure in measures}
    headline = next((m for m in measures if m.compared == "model" and m.trace and ranks[m.id]), None)
    # Cached, since models and measures have the same breakdowns.
    place = cache(lambda pairs: f"{verbatim_html(facts.where(figures, dict(pairs)))}")

    def detail(measure: Measure, cell: Cell, model: str) -> Line:
        at = cell.at if cell.at["model"] == model else measure.mirrored(cell.at) or {}
        title = place(tuple([pair for pair in at.items() if pair[0] != "model"]))
        return _line(figures.study, measure, cell, marks, title, "")

    rivals = Selection(figures, headline).along("model") if headline else {}
    for model in figures.models:
        lines, breakdowns = [], []
        for measure in measures:
            if overall := measure.cell({"model": model}):
                title, rank = f"{inline(measure.label)}", ranks[measure.id].get(model, "")
                lines.append(_line(figures.study, measure, overall, marks, title, rank))
            if cells := [cell for cell in own[measure.id][model] if len(cell.at) > 1]:
                parts = [detail(measure, c, model) for c in cells if (measure.id, frozenset(c.at)) in listed]
                link = f"{rows_link(Selection(figures, measure, {'model': model}))};voir=liste"
                breakdowns.append(Breakdown(Lines(measure.label, parts), len(cells) - len(parts), link))
        name, attributes = facts.value_name(figures, "model", model), _attributes(figures, model)
        yield Section(
            study,
            figures.version,
            model,
            name,
            attributes,
            Lines(study.title, lines),
            breakdowns,
            *_rivals(figures, rivals, model),
        )


def _by_model(measure: Measure) -> dict[str | None, list[Cell]]:
    cells = defaultdict(list)
    for cell in measure.cells:
        cells[cell.at.get("model")].append(cell)
        if measure.pair and measure.pair[0] == "model" and measure.pair[1] in cell.at:
            cells[cell.at[measure.pair[1]]].append(cell)
    return cells


def _ranks(measure: Measure, models: Sequence[str]) -> dict[str, str]:
    cells = {model: cell for model in models if (cell := measure.cell({"model": model}))}
    ranks = rank_cells(measure, cells) if measure.better != "none" else {}
    shared = Counter(ranks.values())
    return {
        model: f"{rank}{ordinal_suffix(rank)}{' ex æquo' if shared[rank] > 1 else ''} sur{NBSP}{len(ranks)}"
        for model, rank in ranks.items()
        if len(ranks) > 1
    }


def _line(study: str, measure: Measure, cell: Cell, marks: Mapping[str, str], title: str, rank: str) -> Line:
    """`title` is HTML: its measure's label, or its place in a breakdown."""
    figure, remarks = figure_id(study, measure.id, cell.at), " ".join(facts.reservations(cell))
    return {
        "title": f"{title}<small>{escape(remarks)}</small>" if remarks else title,
        "mark": _MARKS[marks[figure]] if figure in marks else "",
        "figure": escape(figure),
        "link": escape(figure_rows_link(study, figure)),
        "number": "" if cell.value is None else str(cell.value),
        "value": format_cell(measure, cell),
        "rank": rank or NO_VALUE,
        "interval": format_interval(measure, cell) or NO_VALUE,
        "counts": counts(measure, cell) or NO_VALUE,
    }


def _rivals(
    figures: Figures, rivals: Mapping[str, Selection], model: str
) -> tuple[list[tuple[str, str]], str]:
    if not (own := rivals.get(model)):
        return [], ""
    if len(figures.models) > _MOST_RIVALS:
        return [], rows_link(own)
    links = ((name, comparison_link(own, rival)) for name, rival in rivals.items())
    return [(facts.value_name(figures, "model", name), link) for name, link in links if link], ""


def _attributes(figures: Figures, model: str) -> list[tuple[str, str]]:
    def text(name: str, value: str | float | bool) -> str:
        if isinstance(value, bool):
            return "oui" if value else "non"
        if not isinstance(value, str):
            unit = f" {'milliards' if value >= 2 else 'milliard'} de paramètres" if name == "size" else ""
            return format_exact(value) + unit
        try:
            return format_date(datetime.date.fromisoformat(value))
        except ValueError:
            return figures.name(name, value)

    def heading(name: str) -> str:
        named = figures.names.get(name, {}).get("")
        return facts.dimension_name(figures, name) if named or name not in _ATTRIBUTES else _ATTRIBUTES[name]

    return [(heading(name), text(name, value)) for name, value in figures.attributes.get(model, {}).items()]
