"""Where a value comes from: the cells read on the way, and what was learnt about them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from generator.data_classes import immutable
from generator.figures.selection import Selection

# The kinds of claim that the lint knows, and that a computed value can stand behind.
Claim = Literal["rank", "superlative", "comparison", "multiple", "proportion", "universal", "count"]


@immutable(eq=False)
class Lead:
    """The value says that one of these cells is ahead of the other."""

    first: Selection
    second: Selection


@immutable(eq=False)
class Tested:
    """The author asked for the paired test of these cells, and so knows its answer."""

    first: Selection
    second: Selection


@immutable(eq=False)
class Tie:
    """The value gives `name` a rank that `others` share."""

    name: str
    others: tuple[str, ...]
    rank: int


# A string explains why a condition is false.
Fact = Selection | Lead | Tested | Tie | str


@immutable(eq=False)
class Origin:
    """A node of a graph, so that joining two origins costs the same however many cells they hold."""

    computed: bool = False  # false for what the author typed
    facts: tuple[Fact, ...] = ()
    parents: tuple["Origin", ...] = ()
    states: frozenset[Claim] = frozenset()

    def noting(self, *facts: Fact, states: Iterable[Claim] = ()) -> "Origin":
        return Origin(self.computed, facts, (self,), self.states.union(states))

    @cached_property
    def all_facts(self) -> list[Fact]:
        """From the left of the expression to its right."""
        found: list[Fact] = []
        seen, stack = set(), [self]
        while stack:
            if (origin := stack.pop()) not in seen:
                seen.add(origin)
                found += origin.facts
                stack += origin.parents[::-1]
        return found

    @cached_property
    def _cells(self) -> list[Selection]:
        return list({cell_key(fact): fact for fact in self.all_facts if isinstance(fact, Selection)}.values())

    def cells(self) -> list[Selection]:
        return self._cells.copy()


TYPED = Origin()
# Read from study.yaml or from the list of models: computed, although from no cell.
STATED = Origin(computed=True)


def joined(origins: Iterable[Origin]) -> Origin:
    parents = tuple(origin for origin in origins if origin is not TYPED)
    if len(parents) < 2:
        return parents[0] if parents else TYPED
    states = frozenset[Claim]().union(*(parent.states for parent in parents))
    return Origin(any(parent.computed for parent in parents), (), parents, states)


def cell_key(selection: Selection) -> tuple[int, int]:
    """Tells cells apart within one article, at a fraction of the cost of a figure's id."""
    return id(selection.measure), id(selection.cell)
