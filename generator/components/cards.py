"""Ranking cards, error cards, the pipeline diagram and a study's disclosures."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup, escape

from generator.components import arguments
from generator.components.arguments import EMPTY
from generator.components.arrange import MOST_ROWS, Layout, lay_out
from generator.components.computed import computed, sources
from generator.components.derivation import Derivation, Operand
from generator.components.disclosures import statements
from generator.components.examples import default_examples
from generator.components.facts import where
from generator.components.grid import GridCell
from generator.components.interface import ComponentContext, ComponentError
from generator.components.kit import Kit
from generator.components.lines import MeasureLine, Style, read_lines
from generator.components.tables import exhibit, figures
from generator.data_classes import immutable
from generator.figures.selection import Selection
from generator.figures.standing import rank_interval
from generator.french.numbers import format_exact
from generator.french.words import agree, ordinal_suffix


@immutable
class Score:
    label: Markup
    figure: Markup
    marks: tuple[str, ...]


@immutable
class Place:
    rank: int | None
    suffix: str
    tied: bool
    name: Markup
    scores: list[Score]
    comment: Markup
    possible: tuple[int, int] | None  # the ranks that it may truly have
    figure: Markup  # its rank, as a link


@immutable
class Tally:
    subject: str
    label: str
    figure: Markup
    detail: Markup
    score: Markup = EMPTY  # a measure of success, which must not be read as the rate of the error


def ranking(
    kit: Kit,
    context: ComponentContext,
    /,
    *measures: object,
    comments: object = None,
    title: object = None,
    caption: object = None,
    note: object = None,
    across: object = None,
    only: object = None,
    omit: object = None,
    names: object = None,
    limit: object = None,
) -> Markup:
    lines = read_lines("ranking", measures)
    grid = lay_out(kit, context, lines, Layout(Style(rank=True), across, only, omit, True, names))
    if len(grid.rows) != len(lines) or not all(isinstance(line, MeasureLine) for line in lines):
        example = 'ranking(f1(label="oui"), accuracy)'
        raise ComponentError(f"a ranking takes measures that have one cell for each name, as in {example}.")
    grid = grid.with_columns([place for place, entry in enumerate(grid.entries[0]) if entry.selections])
    remarks = arguments.mapping("comments", comments, [column.key for column in grid.columns])
    whole = grid.entries[0]
    ranks = [entry.rank for entry in whole]
    ranked = [entry.cell for entry in whole if entry.cell and entry.rank]
    if limit is not None:
        # A tie at the edge is kept whole.
        most = arguments.whole("limit", limit, 1, MOST_ROWS)
        grid = grid.with_columns([place for place, rank in enumerate(ranks) if (rank or place + 1) <= most])

    def possible(entry: GridCell) -> tuple[int, int] | None:
        ends = entry.cell and rank_interval(entry.selections[0].measure, entry.cell, ranked)
        return ends if ends and ends[0] < ends[1] else None

    operands = [Operand(entry.text, entry.selections[0]) for entry in whole if entry.rank]

    def placed(entry: GridCell) -> Markup:
        """The rank as a figure, whose panel says among whom."""
        if not entry.rank or not (cells := sources(entry.selections[0])):
            return escape(entry.rank or "")
        others = (operand for operand in operands if operand.cell is not entry.selections[0])
        derivation = Derivation("rank", (Operand(entry.text, entry.selections[0]), *others))
        return kit.figure_html(
            cells[0], str(entry.rank), entry.rank, (), None if computed(entry.selections[0]) else derivation
        )

    def score(label: Markup, entry: GridCell) -> Score:
        return Score(label, Markup(" · ").join(figures(kit, context, entry)), entry.marks)

    places = [
        Place(
            rank,
            ordinal_suffix(rank or 0),
            rank is not None and ranks.count(rank) > 1,
            column.html,
            [score(header.html, entry) for header, entry in zip(grid.rows, entries, strict=True)],
            arguments.prose(context, remarks.get(column.key)),
            possible(entries[0]),
            placed(entries[0]),
        )
        for rank, column, entries in zip(ranks, grid.columns, grid.flipped().entries, strict=False)
    ]
    return exhibit(
        kit,
        context.attach("classement.csv", grid.csv()),
        kind="ranking",
        title=arguments.prose(context, title) or grid.subject,
        caption=arguments.prose(context, caption),
        body=kit.render("ranking", places=places),
        marks={mark for mark in grid.marks if not mark.startswith(("worst", "extra"))},
        within="sur cette mesure",
        note=arguments.prose(context, note),
    )


def error_card(
    kit: Kit, context: ComponentContext, /, title: object, *parts: object, limit: object = 3
) -> Markup:
    """Cells are its counts, texts its paragraphs, and blocks stay in their order among these."""
    flat = list(_flattened(parts))
    cells = [part for part in flat if isinstance(part, Selection)]
    if not cells or isinstance(title, Selection):
        example = 'error_card("Il invente", unreadable(model="a"), "A paragraph.")'
        raise ComponentError(f"an error card takes a title, then at least one cell, as in {example}.")
    tallies = [_tally(kit, context, cell) for cell in cells]
    body = [
        (True, part) if isinstance(part, Markup) else (False, arguments.prose(context, part))
        for part in flat
        if not isinstance(part, Selection)
    ]
    count = arguments.whole("limit", limit, 0, 50)
    if count and not any(block and 'class="exhibit specimens"' in html for block, html in body):
        body.append((True, default_examples(kit, context, cells[0], count)))
    return kit.render("error-card", title=arguments.prose(context, title), tallies=tallies, body=body)


def pipeline(kit: Kit, context: ComponentContext, /, *steps: object, caption: object = None) -> Markup:
    pairs = [tuple(step) if isinstance(step, list | tuple) else (step, None) for step in steps]
    if len(pairs) < 2 or any(len(pair) != 2 for pair in pairs):
        example = 'pipeline("Corpus", ("Modèles", "une question par paire"), "Verdicts")'
        raise ComponentError(f"a pipeline takes two steps or more, each a name or a pair, as in {example}.")
    shown = [[arguments.prose(context, text) for text in pair] for pair in pairs]
    return kit.render("pipeline", steps=shown, caption=arguments.prose(context, caption))


def disclosures(
    kit: Kit, context: ComponentContext, /, study: object = None, *, title: object = None
) -> Markup:
    name = context.use(arguments.name("study", study))
    found = statements(kit.library.figures[name])
    if not found:
        raise ComponentError(f"the study {name!r} has nothing to disclose. Remove this block.")
    return kit.render("disclosures", statements=found, title=arguments.prose(context, title))


def _flattened(parts: Sequence[object]) -> Iterator[object]:
    for part in parts:
        yield from _flattened(part) if isinstance(part, list | tuple) else [part]


def _tally(kit: Kit, context: ComponentContext, selection: Selection) -> Tally:
    """A rate comes with its count, a count with its population, and a rate of success after its failures."""
    figure, cell, measure = kit.figure(context, selection), arguments.cell(selection), selection.measure
    subject, success = where(selection.figures, selection.at), measure.better == "higher"
    simple = not measure.trace or len(measure.trace.terms) == 1
    if (
        cell.numerator is None
        or not cell.denominator
        or measure.unit not in ("percent", "count")
        or not simple
    ):
        parts = (EMPTY, EMPTY, figure) if success else (figure, EMPTY, EMPTY)
        return Tally(subject, measure.label, *parts)
    population = f"sur {format_exact(cell.denominator)}"
    if success:
        missed = cell.denominator - cell.numerator
        failures = kit.figure_html(selection, format_exact(missed), missed)
        return Tally(
            subject, measure.label, failures, escape(f"{agree(missed, 'échec')} {population}"), figure
        )
    if measure.unit == "percent":
        detail = kit.figure_html(selection, f"{format_exact(cell.numerator)} {population}", cell.numerator)
    else:
        detail = kit.figure_html(selection, population, cell.denominator)
    return Tally(subject, measure.label, figure, detail)
