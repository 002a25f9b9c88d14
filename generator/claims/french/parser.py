"""Finds every way in which a rule of the grammar matches a run of tokens."""

from collections.abc import Hashable, KeysView, Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.claims.french.notation import ANY_PLACE, EMPTY, Features, Node, grammar
from generator.claims.french.tokens import Token

_MOST_MATCHES = 1000  # of one part of a rule, at one place

Match = tuple[int, Features]  # where it ends, and what it found


class Part(NamedTuple):
    """What a named part of a rule found, between two tokens."""

    features: Features
    start: int
    end: int


class TooTangledError(Exception):
    """The sentence has too many readings to try them all."""


# For each rule, a tree of the runs of tokens that it has been tried on, each with the alternatives that
# matched. Most words are unknown to the grammar, and so alike: a few runs cover most of any prose.
_Runs = dict[Hashable, "_Runs | list[Node]"]
_runs: dict[Node, _Runs] = {}


class Parser:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens, self._rules = tokens, grammar().rules
        self._forms = [*[_bits(token.forms) for token in tokens], ANY_PLACE]
        # All that the grammar can tell of each token.
        self._shapes: list[Hashable] = [*self._forms[:-1], None]
        for place, token in enumerate(tokens):
            if token.tags:
                self._shapes[place] = (self._forms[place], *[(t.kind, t.end - place) for t in token.tags])
        self._known: dict[tuple[Node, int], tuple[list[Match], int]] = {}
        self._reach = 0  # the last token that the rule under way may have looked at

    def matches(self, rule: str, start: int) -> list[Match]:
        node = self._rules[rule]
        return (
            self._once(node, start) if start < len(self._forms) and node.starts & self._forms[start] else []
        )

    def openings(self, rule: str, within: range) -> list[int]:
        """The places where the rule may match."""
        starts, forms = self._rules[rule].starts, self._forms
        return [place for place in within if starts & forms[place]]

    def _once(self, node: Node, start: int) -> list[Match]:
        outer = self._reach
        if (known := self._known.get((node, start))) is None:
            self._reach = start
            found = self._rule(node, start) if node.kind == "rule" else self._repeat(node.children[0], start)
            known = self._known[node, start] = found, self._reach
        self._reach = outer if outer > known[1] else known[1]
        return known[0]

    def _rule(self, rule: Node, start: int) -> list[Match]:
        runs, place = _runs.get(rule), start
        while runs and (following := runs.get(self._shapes[place])) is not None:
            if isinstance(following, list):
                found: list[Match] = []
                for option in following:
                    found += self._match(option, start)
                self._reach = place
                return found if len(found) < 2 else list(dict.fromkeys(found))
            runs, place = following, place + 1
        return self._first_time(rule, start)

    def _first_time(self, rule: Node, start: int) -> list[Match]:
        forms, found, matching = self._forms[start], [], []
        for option in rule.children:
            if option.starts & forms and (matches := self._match(option, start)):
                found += matches
                matching.append(option)
        runs = _runs.setdefault(rule, {})
        for shape in self._shapes[start : self._reach]:
            following = runs.setdefault(shape, {})
            assert isinstance(following, dict)  # or the run would have been known
            runs = following
        runs[self._shapes[self._reach]] = matching
        return found if len(found) < 2 else list(dict.fromkeys(found))

    def _match(self, node: Node, start: int) -> list[Match]:
        """The node can start with the token at `start`."""
        match node.kind:
            case "sequence":
                return self._sequence(node, start)
            case "rule" | "repeat":
                return self._once(node, start)
            case "choice":
                forms, found = self._forms[start], []
                for child in node.children:
                    if child.starts & forms:
                        found += self._match(child, start)
                return found
            case "set":
                return [(start, node.features)]
            case "word":
                if self._reach <= start:
                    self._reach = start + 1
                return [(start + 1, ())]
            case "part":
                inner = self._match(node.children[0], start)
                return inner and [(end, ((node.name, Part(found, start, end)),)) for end, found in inner]
            case "tag":
                tags = [tag for tag in self._tokens[start].tags if tag.kind == node.name]
                self._reach = max(self._reach, *[tag.end for tag in tags])
                return [(tag.end, ((tag.kind, tag.meaning),)) for tag in tags]
            case "not":
                (child,) = node.children
                return (
                    [] if child.starts & self._forms[start] and self._match(child, start) else [(start, ())]
                )

    def _repeat(self, node: Node, start: int) -> list[Match]:
        reached: list[Match] = [(start, ())]
        for done, before in reached:  # which grows as the loop goes
            if node.starts & self._forms[done]:
                reached += [(end, before + more) for end, more in self._match(node, done) if end > done]
                if len(reached) > _MOST_MATCHES:
                    raise TooTangledError
        return reached

    def _sequence(self, node: Node, start: int) -> list[Match]:
        forms = self._forms
        reached: list[Match] = [(start, ())]
        for child in node.children:
            following: list[Match] = []
            for done, before in reached:
                if (fit := child.starts & forms[done]) == EMPTY:
                    for more in child.empty:
                        following.append((done, before + more))
                elif fit:
                    for end, more in self._match(child, done):
                        following.append((end, before + more))
                if len(following) > _MOST_MATCHES:
                    raise TooTangledError
            if not (reached := following):
                break
        return reached


@lru_cache(maxsize=20_000)
def _bits(forms: frozenset[str]) -> int:
    bits = grammar().bits
    return ANY_PLACE + sum([bits[form] for form in forms if form in bits])


def known_words() -> KeysView[str]:
    """The stem of every word of the grammar."""
    return grammar().bits.keys()
