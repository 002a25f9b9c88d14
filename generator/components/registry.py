"""The components that articles can call, by name."""

from collections.abc import Callable, Collection
from functools import cached_property, partial
from importlib import import_module

from generator.components.interface import Component, Components
from generator.components.kit import FigureHtml, Kit
from generator.components.library import Library
from generator.components.macros import macros
from generator.components.theme import Theme
from generator.evidence.rows import Evidence


class _OnDemand:
    """A function of this package, imported at its first call: an article uses few components."""

    def __init__(self, name: str) -> None:
        self._module, self._function = name.split(".")

    @cached_property
    def __wrapped__(self) -> Component:
        """Under this name, `inspect` finds the signature that an author's call is checked against."""
        found: Component = getattr(import_module(f"{__package__}.{self._module}"), self._function)
        return found

    def __call__(self, /, *arguments: object, **options: object) -> object:
        return self.__wrapped__(*arguments, **options)


def components(
    theme: Theme,
    library: Library,
    evidence: Callable[[str], Evidence],
    corrected: Collection[str],
    figure_html: FigureHtml | None = None,
) -> Components:
    kit = Kit(theme, library, evidence, figure_html or figure_renderer(theme, corrected))
    built_in: dict[str, Component] = {
        "table": partial(_OnDemand("tables.table"), kit),
        "row": partial(_OnDemand("lines.line"), False),
        "column": partial(_OnDemand("lines.line"), True),
        "section": _OnDemand("lines.section"),
        "chart": partial(_OnDemand("charts.chart"), kit),
        "ranking": partial(_OnDemand("cards.ranking"), kit),
        "error_card": partial(_OnDemand("cards.error_card"), kit),
        "pipeline": partial(_OnDemand("cards.pipeline"), kit),
        "disclosures": partial(_OnDemand("cards.disclosures"), kit),
        "examples": partial(_OnDemand("examples.examples"), kit),
        "answer": partial(_OnDemand("examples.answer"), kit),
        "prompt": partial(_OnDemand("quotations.quotation"), "Consigne", kit),
        "excerpt": partial(_OnDemand("quotations.quotation"), "Extrait", kit),
    }
    # A publication's macros win, or a component added to Marbre could change its articles.
    return built_in | macros(kit)


def figure_renderer(theme: Theme, corrected: Collection[str]) -> FigureHtml:
    return FigureHtml(theme, frozenset(corrected))
