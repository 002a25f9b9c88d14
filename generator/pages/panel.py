"""The facts that an article carries for its figure panel, since a page opened as a file cannot fetch them."""

from collections.abc import Callable, Collection
from functools import cache, partial

from generator.articles.model import Article
from generator.components import facts
from generator.components.addresses import study_folder
from generator.components.disclosures import exclusions
from generator.components.explanations import versus
from generator.components.filters import plain
from generator.components.library import Library
from generator.evidence.counts import counts
from generator.figures.model import Cell, Figures, Measure
from generator.figures.selection import Selection, anchor
from generator.french.numbers import format_cell, format_exact, format_interval


def panel_facts(article: Article, library: Library, corrected: Collection[str]) -> dict[str, object]:
    studies: dict[str, object] = {}
    measures: dict[str, object] = {}
    cells: dict[str, object] = {}
    select = cache(partial(facts.select, library.figures))
    for figure in article.figures:
        selection = select(figure)
        figures, measure = selection.figures, selection.measure
        key = figure.partition("?")[0]
        if key not in measures:
            studies[figures.study] = _study(figures, library.studies[figures.study].title)
            measures[key] = _measure(figures, measure)
        if cell := selection.cell:
            described = _cell(figures, measure, cell)
            described |= {"measure": key, "anchor": anchor(figure), "corrected": figure in corrected}
            cells[figure] = {name: value for name, value in described.items() if value}
    tests = _claimed_tests(article, select)
    return {"article": article.name, "studies": studies, "measures": measures, "cells": cells, "tests": tests}


def _claimed_tests(article: Article, select: Callable[[str], Selection]) -> dict[str, object]:
    """For each claim about two cells, their paired test, by their ids."""
    tests: dict[str, object] = {}
    for figures in dict.fromkeys(
        c.figures for s in article.sentences for c in s.claims if len(c.figures) == 2
    ):
        for pair in (figures, figures[::-1]):
            if test := versus(*map(select, pair)):
                tests[" ".join(pair)] = test.stored()
    return tests


def _study(figures: Figures, title: str) -> dict[str, object]:
    version = f"version {figures.version}" if figures.version else "brouillon"
    folder = study_folder(figures.study)
    return {"caption": f"{plain(title)}, {version}", "version": figures.version, "folder": folder}


def _measure(figures: Figures, measure: Measure) -> dict[str, object]:
    return {
        "study": figures.study,
        "label": plain(measure.label),
        "definition": f"{plain(measure.definition)} {facts.DIRECTIONS[measure.better]}".strip(),
        "remarks": [plain(text) for text in (*facts.reading_notes(measure), *exclusions(figures, measure))],
    }


def _cell(figures: Figures, measure: Measure, cell: Cell) -> dict[str, object]:
    interval, method = format_interval(measure, cell), facts.interval_method(measure, cell)
    gauge = None
    if cell.interval and cell.value is not None and measure.unit == "percent":
        gauge = [
            round(min(max(share, 0), 1), 3) for share in (cell.interval[0], cell.value, cell.interval[1])
        ]
    return {
        "value": format_cell(measure, cell),
        "at": facts.where(figures, cell.at),
        "counts": counts(measure, cell),
        "interval": f"{interval} ({method})" if interval and method else interval,
        "error": facts.standard_error(measure, cell),
        "aside": cell.set_aside and format_exact(cell.set_aside),
        "remarks": facts.reservations(cell),
        "gauge": gauge,
    }
