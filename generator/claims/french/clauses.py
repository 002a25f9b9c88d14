"""Cuts a sentence into the clauses that the grammar reads whole, and the stretches that it does not."""

from collections.abc import Sequence
from operator import itemgetter

from generator.claims.french.features import Found
from generator.claims.french.notation import Features
from generator.claims.french.parser import Parser, Part, TooTangledError
from generator.claims.french.tokens import Token
from generator.data_classes import immutable

_MOST_WORDS = 150
_MOST_READINGS = 40
_UNFINISHED = ("plus", "suit", "petit", "grand")  # « n'est plus maintenu », « le plus petit de sa famille »

# The cost, and each stretch as its start, its end, the next one's start, and whether it is read.
_Cut = tuple[int, tuple[tuple[int, int, int, bool], ...]]


@immutable(eq=False)
class Stretch:
    """The tokens from `start` to `end`. It has no `readings` if the grammar does not take them all."""

    start: int
    end: int
    readings: tuple[Features, ...] = ()
    link: str = ""  # the words or sign between it and the stretch before
    contrast: bool = False  # it comes after a « mais »
    qualifier: bool = False  # it starts like a condition on its neighbour: « sur… », « seulement si… »
    narrows: bool = False  # it holds such a word somewhere
    almost: range = range(
        0
    )  # in one that is unread, words about a model that would make a claim by themselves


def stretches(tokens: Sequence[Token]) -> list[Stretch]:
    """Of all the ways to cut, the one that leaves the fewest words unread, then the fewest clauses."""
    size = len(tokens)
    # A name may end in a stop.
    named = max([tag.end for token in tokens for tag in token.tags], default=0)
    while size > named and tokens[size - 1].word in (".", "!", "…", ":", ";"):
        size -= 1
    if not size or size > _MOST_WORDS or tokens[size - 1].word == "?":
        return [Stretch(0, size)]
    try:
        return _cut(tokens[:size])
    except (TooTangledError, RecursionError):
        return [Stretch(0, size)]


def _cut(tokens: Sequence[Token]) -> list[Stretch]:
    parser = Parser(tokens)
    breaks = _breaks(parser, tokens)
    found_stretches, link_start = [], 0
    for start, end, _, read in _Cutter(parser, tokens, breaks).best(0, False)[1]:
        readings = [found for stop, found in parser.matches("Clause", start) if stop == end and read]
        found_stretches.append(
            Stretch(
                start,
                end,
                tuple(readings) if len(readings) <= _MOST_READINGS else (),
                " ".join([token.word for token in tokens[link_start:start]]),
                link_start in breaks and breaks[link_start][1],
                bool(parser.matches("Qualifier", start)),
                any(
                    parser.matches("Narrows", place)
                    for place in parser.openings("Narrows", range(start, end))
                ),
                range(0) if read else _almost(parser, tokens, range(start, end)),
            )
        )
        link_start = end
    return found_stretches


class _Cutter:
    def __init__(self, parser: Parser, tokens: Sequence[Token], breaks: dict[int, tuple[int, bool]]) -> None:
        self._parser, self._tokens, self._breaks = parser, tokens, breaks
        self._known: dict[tuple[int, bool], _Cut] = {}

    def best(self, start: int, must_read: bool) -> _Cut:
        tokens, size, breaks, known = self._tokens, len(self._tokens), self._breaks, self._known
        if start >= size:
            return 0, ()
        if (start, must_read) in known:
            return known[start, must_read]
        options = []
        for end in {end for end, _ in self._parser.matches("Clause", start)}:
            if end == size or end in breaks or tokens[end].word == ",":
                after = breaks[end][0] if end in breaks else end + 1
                # A comma alone does not end a clause, unless what follows it is a clause too.
                cost, rest = self.best(after, end < size and end not in breaks)
                options.append((cost + 1, ((start, end, after, True), *rest)))
        end = min([place for place in breaks if place > start] or [size])
        after = breaks[end][0] if end < size else size
        cost, rest = self.best(after, False)
        options.append(
            (cost + (10**6 if must_read else 100 * (end - start)), ((start, end, after, False), *rest))
        )
        return known.setdefault((start, must_read), min(options))


def _breaks(parser: Parser, tokens: Sequence[Token]) -> dict[int, tuple[int, bool]]:
    """Where each link between clauses starts, with where it ends and whether it is a « mais »."""
    brackets = [
        (place, (token.word in "(«“") - (token.word in ")»”"))
        for place, token in enumerate(tokens)
        if token.word in "(«“)»”"
    ]
    breaks, end = dict[int, tuple[int, bool]](), 0
    for place in parser.openings("Break", range(len(tokens))):
        if place < end or tokens[place].computed or sum([step for at, step in brackets if at <= place]) > 0:
            continue
        if found := parser.matches("Break", place):
            end, features = max(found, key=itemgetter(0))
            breaks[place] = end, bool(features) and Found(features).has("contrast")
    return breaks


def _almost(parser: Parser, tokens: Sequence[Token], within: range) -> range:
    models = [place for place in within if "<model>" in tokens[place].forms]
    if not models or any("«" in token.forms for token in tokens[: within.stop]):
        return range(0)
    for start in dict.fromkeys([within.start, *models]):
        ends = [end for end, found in parser.matches("Clause", start) if _compares(found)]
        ends = [end for end in ends if tokens[end - 1].word not in _UNFINISHED]
        # In « beta gagne 70 % de ses duels », the verb has an object.
        ends = [end for end in ends if end == len(tokens) or "<number>" not in tokens[end].forms]
        if ends and any(start <= place < max(ends) for place in models):
            return range(start, max(ends))
    return range(0)


def _compares(features: Features) -> bool:
    """A bare figure after a name may be anything, such as its size."""
    return any(
        _compares(value.features) if isinstance(value, Part) else key == "relation" and value != "value"
        for key, value in features
    )
