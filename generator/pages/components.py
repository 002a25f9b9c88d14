"""The components that articles can call, by name."""

from collections.abc import Callable, Collection
from functools import partial

from generator.articles.blocks import Component, Components
from generator.articles.library import Library
from generator.evidence.rows import Evidence
from generator.pages.blocks import cards, charts, examples, lines, tables
from generator.pages.blocks.kit import FigureHtml, Kit
from generator.pages.blocks.macros import macros
from generator.pages.blocks.quotations import quotation
from generator.pages.theme import Theme


def components(
    theme: Theme, library: Library, evidence: Callable[[str], Evidence], corrected: Collection[str]
) -> Components:
    kit = Kit(theme, library, evidence, figure_renderer(theme, corrected))
    built_in: dict[str, Component] = {
        "table": partial(tables.table, kit),
        "row": partial(lines.line, False),
        "column": partial(lines.line, True),
        "section": lines.section,
        "chart": partial(charts.chart, kit),
        "ranking": partial(cards.ranking, kit),
        "error_card": partial(cards.error_card, kit),
        "pipeline": partial(cards.pipeline, kit),
        "disclosures": partial(cards.disclosures, kit),
        "examples": partial(examples.examples, kit),
        "answer": partial(examples.answer, kit),
        "prompt": partial(quotation, "Consigne", kit),
        "excerpt": partial(quotation, "Extrait", kit),
    }
    # A publication's macros win, or a component added to Marbre could change its articles.
    return built_in | macros(kit)


def figure_renderer(theme: Theme, corrected: Collection[str]) -> FigureHtml:
    return FigureHtml(theme, frozenset(corrected))
