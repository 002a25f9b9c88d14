"""What components work with, and the HTML of a figure."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from markupsafe import Markup

from generator.components import arguments
from generator.components.addresses import definition_link, model_link
from generator.components.derivation import Derivation
from generator.components.explanations import Explanation, explain, versus
from generator.components.facts import where
from generator.components.interface import ComponentContext
from generator.components.library import Library
from generator.components.theme import Theme
from generator.data_classes import immutable
from generator.evidence.rows import Evidence
from generator.figures.model import Figures
from generator.figures.selection import Selection
from generator.french.numbers import NBSP, format_cell

_LINKS = "partials/links.html"


@immutable
class FigureHtml:
    """Wraps a figure in its link. `others` are the further cells that it was derived from."""

    theme: Theme
    corrected: Collection[str]
    updated: Collection[str] = ()  # those of `corrected` that no error moved

    def __call__(
        self,
        selection: Selection,
        text: str,
        value: float | None,
        others: Sequence[Selection] = (),
        derivation: Derivation | None = None,
    ) -> Markup:
        figure = selection.id
        further = [other for other in dict.fromkeys(other.id for other in others) if other != figure]
        moved = [cell for cell in (figure, *further) if cell in self.corrected]
        corrected = ("update" if all(cell in self.updated for cell in moved) else "error") if moved else ""
        link = "../" + definition_link(selection.figures.study, figure)
        text = self.explained(text, explain(derivation) if derivation else None)
        return self.theme.call("blocks/figure.html", "figure", link, figure, further, text, value, corrected)

    def explained(self, text: str, explanation: Explanation | None) -> str:
        return self.theme.call(_LINKS, "explained", text, explanation.stored()) if explanation else text


class Kit(NamedTuple):
    theme: Theme
    library: Library
    evidence: Callable[[str], Evidence]
    figure_html: FigureHtml

    def figure(
        self,
        context: ComponentContext,
        selection: Selection,
        precision: int | None = None,
        rival: Selection | None = None,
    ) -> Markup:
        """A cell. Its panel also gives its test against `rival`."""
        cell = arguments.cell(selection)
        context.cite(selection)
        text = format_cell(selection.measure, cell, precision)
        return self.figure_html(selection, self.against(text, selection, rival), cell.value)

    def against(self, text: str, selection: Selection, rival: Selection | None) -> str:
        """The text of a figure, for `figure_html`, with its test against `rival`."""
        return self.figure_html.explained(text, _beside(selection, rival))

    def mark(
        self,
        context: ComponentContext,
        selection: Selection,
        rival: Selection | None = None,
        precision: int | None = None,
    ) -> Markup:
        """The attributes of the link around a chart's mark."""
        value = format_cell(selection.measure, arguments.cell(selection), precision)
        context.cite(selection)
        label = f"{where(selection.figures, selection.at) or selection.measure.label}{NBSP}: {value}"
        link = "../" + definition_link(selection.figures.study, selection.id)
        test = _beside(selection, rival)
        moved = selection.id in self.figure_html.corrected
        return self.theme.call(_LINKS, "mark", link, selection.id, label, test and test.stored(), moved)

    def model(self, figures: Figures, model: str, name: Markup) -> Markup:
        """A name that leads to its model's page. An extra column, such as the majority vote, has none."""
        has_page = model in figures.models
        return self.theme.call(_LINKS, "model", f"../{model_link(model)}", name) if has_page else name

    def render(self, name: str, /, **context: object) -> Markup:
        return self.theme.block(f"blocks/{name}.html", **context)


def _beside(selection: Selection, rival: Selection | None) -> Explanation | None:
    test = versus(selection, rival) if rival else None
    return test._replace(aside=True) if test else None
