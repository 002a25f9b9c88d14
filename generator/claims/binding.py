"""The expression that a typed figure stands for. Its words must name the cell: a value is no proof."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import cast

from generator.claims.descriptions import compared
from generator.claims.model import Sense, Span, Value
from generator.claims.sentence import Reading
from generator.claims.topic import headline
from generator.claims.verdicts import Verdict
from generator.data_classes import immutable
from generator.figures.model import Measure
from generator.figures.selection import Selection, written_as
from generator.french.numbers import format_cell, shown

_UNITS = {
    **{"%": "percent", "fois": "times", "s": "seconds", "usd": "usd"},
    **dict.fromkeys(("point", "points", "pt", "pts"), "points"),
    **dict.fromkeys(("mot", "mots"), "words"),
    **dict.fromkeys(("seconde", "secondes"), "seconds"),
    **dict.fromkeys(("$", "dollar", "dollars"), "usd"),
}
# An expression prints these itself.
_PRINTED_UNITS = frozenset({"%", "fois", "s", "usd", "point", "points", "mot", "mots"})
_MOST_CANDIDATES, _MOST_IN_PAIRS = 3, 12
Pair = tuple[str, str]


@immutable(eq=False)
class Figure:
    """A number that the author typed, with the word that follows it."""

    span: Span  # of the number alone
    end: int  # after its unit
    value: Fraction
    decimals: int
    word: str
    spelt: bool = False

    @property
    def unit(self) -> str:
        return _UNITS.get(self.word, "")


@immutable(eq=False)
class Binding:
    span: Span  # what the expression replaces
    expression: str = ""
    candidates: tuple[str, ...] = ()
    contradiction: str = ""
    typed: Span = (0, 0)  # with the noun that it counts


def bind(reading: Reading, figure: Figure, own: str | None) -> Binding:
    prefix = "" if reading.topic.figures.study == own else f'study("{reading.topic.figures.study}").'
    whole = figure.word in _PRINTED_UNITS and not figure.spelt
    span = (figure.span[0], figure.end) if whole else figure.span
    matches = dict(_matches(reading, figure, prefix))
    tied = [expression for expression, sure in matches.items() if sure]
    for verdict in reading.verdicts:
        amounts = [a for a in (*verdict.claim.amounts, verdict.claim.times) if a and figure.span in a.spans]
        if amounts and verdict.truth is False:
            return Binding(span, contradiction="; ".join(compared(verdict.evaluations[0])))
        if amounts and (amounts[0].bound != "exact" or verdict.claim.negated):
            return Binding(span)  # a threshold is the author's choice
        if amounts and verdict.truth:
            tied = [text for text, _ in _from_cells(figure, _cells_read(verdict), prefix)] or tied
    if len(tied) == 1:
        return Binding(span, tied[0])
    return Binding(
        span,
        "",
        tuple(tied or matches)[:_MOST_CANDIDATES],
        "" if matches else _contradiction(reading, figure),
    )


def bind_rank(reading: Reading, verdict: Verdict, own: str | None) -> Binding | None:
    """A verified « deuxième » can follow the figures, if it is a plain rank on the whole row."""
    claim, tokens = verdict.claim, reading.mentions.tokens
    ordinals = [tokens[p] for p in reading.mentions.between(claim.span) if "<ordinal>" in tokens[p].forms]
    plain = (
        claim.relation == "rank" and claim.direction == ("good", 1) and claim.place > 0 and not claim.negated
    )
    if not plain or len(ordinals) != 1 or ordinals[0].computed or verdict.truth is None:
        return None
    token, (row, *more) = ordinals[0], verdict.evaluations[0].read
    span, typed = (token.start, token.end), reading.sentence.passage.typed[token.start : token.end]
    if not verdict.truth:
        return Binding(span, contradiction="; ".join(compared(verdict.evaluations[0])))
    if (
        more
        or claim.among
        or len(claim.subject.names) != 1
        or token.word.startswith("second")
        or "within" in claim.flags
    ):
        return None
    cell = row.selections[claim.subject.names[0]]
    options = {
        "feminine": token.word.endswith("re"),
        "capital": typed[0].isupper(),
        "short": typed[0].isdigit(),
    }
    prefix = "" if cell.figures.study == own else f'study("{cell.figures.study}").'
    arguments = [
        prefix + written_as(cell.measure.id, cell.at),
        *(f"{k}=true" for k, on in options.items() if on),
    ]
    return Binding(span, f"rank({', '.join(arguments)})")


def _cells_read(verdict: Verdict) -> list[Selection]:
    """Those of a claim about one model, or one pair."""
    cells = [row.selections[name] for row, names in verdict.evaluations[0].read.items() for name in names]
    return cells if verdict.claim.subject.quantifier == "each" and len(cells) <= 2 else []


def _matches(reading: Reading, figure: Figure, prefix: str) -> Iterator[tuple[str, bool]]:
    """Each expression that prints this figure from cells that the sentence names, and whether it is tied."""
    mentions, figures = reading.mentions, reading.topic.figures
    place = mentions.between(figure.span).start
    after, tied = _measures_named(reading, figure, place)
    models, values, required = _cells_named(reading, figure, place)
    for measure in (m for m in figures.measures.values() if after is None or m.id in tied):
        cells = [
            Selection(figures, measure, cell.at)
            for cell in measure.cells
            if all(value in models or (dimension, value) in values for dimension, value in cell.at.items())
            and (not required or not required.isdisjoint(cell.at.items()))
            and (
                not models
                or "model" not in measure.dimensions
                or not set(models).isdisjoint(cell.at.values())
            )
        ]
        for text, has_dimension in _from_cells(figure, cells, prefix, counted=bool(after)):
            # A figure of no model, such as a count of items, is tied by the noun right after it alone.
            if has_dimension or after or (figure.unit and measure.id in tied):
                yield text, measure.id in tied


def _measures_named(reading: Reading, figure: Figure, place: int) -> tuple[set[str] | None, set[str]]:
    """Those that the words right after the number name, and those that it may be tied to.

    The first is None if the words next to the number do not say what it counts.
    """
    mentions, scope = reading.mentions, reading.context.scope
    tokens, phrase = mentions.tokens, mentions.phrase_around(place)
    start = place + 1 + bool(figure.unit)
    # In « 97 % exactitude 71 % », the noun belongs to the second number.
    nouns = [m for m in mentions.of("noun") if m.end == len(tokens) or "<number>" not in tokens[m.end].forms]
    found = [m for m in nouns if start <= m.start < min(start + 3, phrase.stop)]
    if after := {cast(Sense, sense).measure for mention in found for sense in mention.meanings}:
        return after, after
    own = {sense.measure for sense in mentions.senses(range(phrase.start, place))}
    following = [token.word for token in tokens[start : min(start + 2, phrase.stop)]]
    if own or (following[:1] == ["de"] and not mentions.of("model", range(start + 1, start + 2))):
        return set(), own  # « 92 % de formulations distinctes » is of something that the study does not name
    default = (
        scope.selection.measure
        if scope and scope.selection
        else headline(reading.topic.figures, reading.topic.study)
    )
    named = {sense.measure for sense in mentions.senses(range(place))} or {
        s.measure for s in reading.context.senses
    }
    return None, named | ({default.id} if default else set())


def _cells_named(reading: Reading, figure: Figure, place: int) -> tuple[Sequence[str], set[Pair], set[Pair]]:
    """The models and the breakdown values that its cell may have, and the value that it must have."""
    mentions, context = reading.mentions, reading.context
    phrase = mentions.phrase_around(place)
    close = [cast(Value, mention.meanings) for mention in mentions.places(phrase)]
    is_gap = figure.unit in ("points", "times")
    models = None if is_gap else mentions.owners(place)
    if models is None or (close and not models):  # « contre 75 % en français » goes on about the same model
        clause = next((clause.tokens for clause in reading.clauses if place in clause.tokens), phrase)
        named = mentions.models(clause) or mentions.models(range(place))
        subject = context.discourse.subject.names if context.discourse.subject else context.about
        models = (*named, *(subject if not named or (is_gap and reading.continued) else ()))
    values = {pair for mention in mentions.of("value") for pair in cast(Value, mention.meanings)}
    values |= {
        *(context.scope.at.items() if context.scope else ()),
        *(p for value in context.values for p in value),
    }
    # A gap between two of a longer list of models is too easily found by luck.
    return (
        () if is_gap and len(set(models)) > 2 else models,
        values,
        set(close[0] if len(close) == 1 and not is_gap else ()),
    )


def _from_cells(
    figure: Figure, cells: Sequence[Selection], prefix: str, *, counted: bool = True
) -> Iterator[tuple[str, bool]]:
    """Each expression over these cells that prints the figure, and whether its cell has any dimension."""
    values = [
        (c, v)
        for c in cells
        if c.cell and (v := c.measure.exact(c.cell)) is not None and c.measure.unit != "date"
    ]

    def name(cell: Selection) -> str:
        return prefix + written_as(cell.measure.id, cell.cell.at if cell.cell else cell.at)

    for cell, value in values:
        measure = cell.measure
        if (
            _fits(figure, measure)
            and shown(value, measure.unit, figure.decimals) == figure.value
            and (figure.decimals or figure.unit or value == figure.value)
        ):
            yield _printed(figure, name(cell), measure.unit, measure.precision), bool(cell.at)
        elif (
            counted
            and cell.cell
            and measure.unit == "percent"
            and not figure.unit
            and cell.cell.numerator == figure.value
        ):
            yield _printed(figure, f"{name(cell)}.numerator", "count", 0), True
    ordered = sorted(values[:_MOST_IN_PAIRS], key=lambda entry: entry[1], reverse=True)
    for (first, high), (second, low) in (
        combinations(ordered, 2) if figure.unit in ("points", "times") else ()
    ):
        if first.at.keys() != second.at.keys() or len(first.at.items() - second.at.items()) != 1:
            continue
        if figure.unit == "times" and low > 0 and shown(high / low, "times", figure.decimals) == figure.value:
            yield _printed(figure, f"{name(first)} / {name(second)}", "times", 1), True
        elif (
            first.measure.unit == "percent"
            and figure.unit == "points"
            and shown(high - low, "points", figure.decimals) == figure.value
        ):
            yield _printed(figure, f"{name(first)} - {name(second)}", "points", first.measure.precision), True


def _fits(figure: Figure, measure: Measure) -> bool:
    return measure.unit == figure.unit or (not figure.unit and measure.unit in ("count", "number"))


def _printed(figure: Figure, expression: str, unit: str, decimals: int) -> str:
    """With the decimals, and in the form, that the author typed."""
    if figure.decimals != decimals:
        expression = f"round({expression}, {figure.decimals})" if figure.decimals else f"round({expression})"
    if figure.spelt:
        return f"words({expression})"
    return (
        expression
        if figure.word in _PRINTED_UNITS or unit in ("count", "number")
        else f"number({expression})"
    )


def _contradiction(reading: Reading, figure: Figure) -> str:
    """The cell that the number's own phrase names, by its model and its measure, if it shows otherwise."""
    mentions, figures = reading.mentions, reading.topic.figures
    place = mentions.between(figure.span).start
    phrase, owners = mentions.phrase_around(place), mentions.owners(place) or ()
    senses = [s for s in mentions.senses(range(place, min(place + 4, phrase.stop))) if s.sign > 0]
    if len(owners) != 1 or len(senses) != 1 or figure.spelt:
        return ""
    measure = figures.measures[senses[0].measure]
    at = {
        reading.topic.rivals[owners[0]]: owners[0],
        **{d: v for value in mentions.values(phrase) for d, v in value[:1]},
    }
    cell = measure.cell(at)
    return (
        f"{written_as(measure.id, at)} is {format_cell(measure, cell)}"
        if cell and _fits(figure, measure)
        else ""
    )
