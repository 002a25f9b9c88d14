"""Ties printed values and checks to the words around them, where the grammar does not read those words."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import cast

from generator.articles.expressions.values import Checked, Quantity
from generator.articles.sentences import FIGURE
from generator.claims.model import Value
from generator.claims.sentence import Reading, checks_of
from generator.figures.selection import Selection, written_as
from generator.french.words import join_list

# The models that each of an article's aliases stands for.
Aliases = Mapping[str, Sequence[str]]


def models_in(cells: Iterable[Selection]) -> set[str]:
    """With whatever else is ranked there, such as a guardrail."""
    return {
        value
        for cell in cells
        for dimension, value in cell.at.items()
        if dimension in ("model", cell.measure.compared) or value in cell.figures.models
    }


def misplaced_values(reading: Reading) -> Iterator[tuple[int, str]]:
    """Each printed figure that stands beside another model's name, or under another breakdown value."""
    if FIGURE not in reading.sentence.typed:
        return
    settled = {
        s[0] for v in reading.verdicts if v.truth is not None for a in v.claim.amounts for s in a.spans
    }
    passage = reading.sentence.passage
    for place, token in enumerate(reading.mentions.tokens):
        number = passage.pieces.get(token.start)
        if not isinstance(number, Quantity) or token.start in settled:
            continue
        cells = number.origin.cells()
        if number.operation in ("min", "max"):
            cells = [c for c in cells if c.cell and c.measure.exact(c.cell) == number.value]
        cells = cells[:1] if number.unit == "rank" else cells if len(cells) <= 2 else []
        if cells and (said := _other_model(reading, place, cells) or _other_value(reading, place, cells)):
            read = " and ".join(written_as(cell.measure.id, cell.at) for cell in cells)
            yield (
                token.start,
                f"« {passage.inserts[token.start]} » comes from {read}, but its words are about {said}",
            )


def _other_model(reading: Reading, place: int, cells: Sequence[Selection]) -> str:
    mentions, models = reading.mentions, reading.topic.figures.models
    owners = mentions.owners(place)
    if owners is None:
        # What a pronoun stands for is a guess, except in a card and at the start of a sentence.
        sure = (
            mentions.models()
            or reading.sentence.passage.about
            or mentions.tokens[0].word in ("il", "son", "sa")
        )
        owners = (*mentions.models(), *reading.continued) if sure else ()
    named, read = [name for name in owners if name in models], models_in(cells)
    return join_list(dict.fromkeys(named), "and") if read & set(models) and read.isdisjoint(owners) else ""


def _other_value(reading: Reading, place: int, cells: Sequence[Selection]) -> str:
    """The value right after the figure, or else the only one of its clause."""
    mentions = reading.mentions
    clause = next((clause.tokens for clause in reading.clauses if place in clause.tokens), range(0))
    phrase = mentions.phrase_around(place)
    near = mentions.places(range(place, min(place + 7, phrase.stop)))
    named = near[:1] or mentions.places(clause)
    if len(named) != 1 or (not near and place - phrase.start < 2 and mentions.owners(place) == ()):
        return ""
    for dimension, value in cast(Value, named[0].meanings):
        if any(cell.at.get(dimension) == value for cell in cells):
            return ""
    for dimension, value in cast(Value, named[0].meanings):
        # A figure for the whole study may be given in passing, in another phrase.
        close = named[0].start in phrase or named[0].start - clause.start < 3
        if (dimension in cells[0].at or close) and cells[0].measure.cell({**cells[0].at, dimension: value}):
            return f"{dimension} {value}"
    return ""


def _focus(check: Checked, aliases: Aliases) -> set[str]:
    """The models that a check is about: `leads(accuracy.alpha)` reads them all, but is about alpha."""
    read = models_in(check.origin.cells())
    words = {a or b or c for a, b, c in re.findall(r""""([^"]*)"|'([^']*)'|(\w+)""", check.condition)}
    named = read & {name for word in words for name in aliases.get(word, (word,))}
    return (
        named
        if named and any(read >= set(cell.figures.models) for cell in check.origin.cells()[:1])
        else read
    )


def vouches(reading: Reading, models: Sequence[str], aliases: Aliases) -> bool:
    """Whether the sentence's checks stand behind a clause that names these models."""
    checks = checks_of(reading.sentence.marks)
    named = {name for name in models if name in reading.topic.figures.models}
    concerned = [check for check in checks if not named or named & _focus(check, aliases)]
    return bool(concerned) and named <= models_in(cell for check in checks for cell in check.origin.cells())


def stray_checks(reading: Reading, aliases: Aliases) -> Iterator[str]:
    """Each check that is about none of the models that its sentence names."""
    if not (checks := checks_of(reading.sentence.marks)):
        return
    models = set(reading.topic.figures.models)
    named = [name for name in reading.mentions.models() if name in models]
    about = {*named, *reading.continued}
    focuses = [_focus(check, aliases) & models for check in checks]
    if (named or reading.sentence.passage.about) and all(
        focus and focus.isdisjoint(about) for focus in focuses
    ):
        read, said = (join_list(sorted(names), "and") for names in (focuses[0], named or about))
        yield f"check({checks[0].condition}) is about {read}, but its sentence is about {said}"
