"""Reads the rules of grammar.txt and phrases.txt. The first of these files explains the notation."""

import re
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from generator.claims.french.words import stems

_SYMBOL = re.compile(r"\{[^}]*\}|[a-z]+:(?=[A-Z(<])|[()?*!]|[^\s()?*]+")
# A set of forms is a number, with a bit for each form that the grammar knows. Every place has two more:
# one for the nodes that may take no word at all, and one for those that must be tried everywhere.
EMPTY, _ALWAYS = 1, 2
ANY_PLACE = EMPTY | _ALWAYS

Features = tuple[tuple[str, Hashable], ...]
Kind = Literal["word", "tag", "set", "rule", "part", "sequence", "choice", "repeat", "not"]


class Node:
    """A piece of a rule. A rule's own children are its alternatives."""

    __slots__ = ("children", "empty", "features", "kind", "name", "starts", "words")

    def __init__(
        self,
        kind: Kind,
        children: Iterable["Node"] = (),
        name: str = "",
        features: Features = (),
        words: tuple[str, ...] = (),
    ) -> None:
        self.kind, self.name, self.features, self.words = kind, name, features, words
        self.children = list(children)
        self.starts = 0  # the forms that it looks for first, and `EMPTY` if it may take no word at all
        self.empty: list[Features] = []  # what it then finds, before a word that has none of these forms


class Grammar:
    """What is written the same in several places is one node, which the parser need only try once."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.rules: dict[str, Node] = {}
        self.bits: dict[str, int] = {}
        self._leaves: dict[str, Node] = {}
        self._branches: dict[Hashable, Node] = {}
        options: list[Node] = []
        for line in lines:
            name, equals, rest = line.partition(" =")
            if equals and name.isidentifier():
                options, line = self._leaf(name).children, rest
            if line.strip() and not line.lstrip().startswith("#"):
                options.append(self._choice(iter(_SYMBOL.findall(line))))
        for node in (*self._branches.values(), *self.rules.values()):
            _opened(node)

    def _choice(self, symbols: Iterator[str]) -> Node:
        """Reads up to the closing bracket, or to the end of the line."""
        options: list[Node] = []
        items: list[Node] = []
        for symbol in symbols:
            if symbol == ")":
                break
            if symbol == "|":
                options.append(self._joined("sequence", items))
                items = []
            elif symbol == "?":
                items[-1] = self._branch("choice", items[-1], self._leaf("{}"))
            elif symbol == "*":
                items[-1] = self._branch("repeat", items[-1])
            else:
                items.append(self._leaves.get(symbol) or self._item(symbol, symbols))
        return self._joined("choice", [*options, self._joined("sequence", items)])

    def _item(self, symbol: str, symbols: Iterator[str]) -> Node:
        if symbol == "(":
            return self._choice(symbols)
        if symbol == "!":
            return self._branch("not", self._item(next(symbols), symbols))
        if symbol[-1] == ":" and symbol[:-1].isalpha():
            return self._branch("part", self._item(next(symbols), symbols), name=symbol[:-1])
        return self._leaf(symbol)

    def _leaf(self, symbol: str) -> Node:
        if symbol not in self._leaves:
            self._leaves[symbol] = self._new_leaf(symbol)
        return self._leaves[symbol]

    def _new_leaf(self, symbol: str) -> Node:
        if symbol[0] == "{":
            pairs = (setting.partition("=") for setting in symbol[1:-1].split())
            node = Node("set", features=tuple((name, value or "yes") for name, _, value in pairs))
            node.starts, node.empty = EMPTY, [node.features]
            return node
        if symbol[0] == "<" and symbol[-1] == ">":
            return self._taking("tag", [symbol], symbol[1:-1])
        if symbol[0].isupper() or symbol == "_":
            return self.rules.setdefault(symbol, Node("rule", name=symbol))
        phrases = [(word,) if word[0] == '"' else stems(word) for word in symbol.split("|")]
        single = [words[0] for words in phrases if len(words) == 1]
        options = [self._taking("word", single)] if single else []
        for words in phrases:
            if len(words) > 1:
                options.append(self._branch("sequence", *(self._taking("word", [w]) for w in words)))
        return self._joined("choice", options)

    def _taking(self, kind: Kind, forms: list[str], name: str = "") -> Node:
        node = Node(kind, name=name, words=tuple(forms))
        for form in forms:
            node.starts |= self.bits.setdefault(form, 4 << len(self.bits))
        return node

    def _joined(self, kind: Kind, nodes: list[Node]) -> Node:
        return nodes[0] if len(nodes) == 1 else self._branch(kind, *nodes)

    def _branch(self, kind: Kind, *children: Node, name: str = "") -> Node:
        if (node := self._branches.get(key := (kind, name, children))) is None:
            node = self._branches[key] = Node(kind, children, name)
        return node


def _opened(node: Node) -> Node:
    """With its `starts` and its `empty` worked out."""
    if node.starts:
        return node
    if node.kind == "sequence":
        node.starts, node.empty = EMPTY, [()]
        for child in map(_opened, node.children):
            node.starts |= child.starts
            node.empty = [before + more for before in node.empty for more in child.empty]
            if not child.starts & EMPTY:
                node.starts ^= EMPTY
                break
        return node
    for child in map(_opened, node.children):
        node.starts |= child.starts
        node.empty += child.empty
    if node.kind == "rule":
        node.empty = list(dict.fromkeys(node.empty))
    elif node.kind in ("repeat", "not"):
        node.starts |= EMPTY
        node.empty = [] if node.kind == "not" and node.empty else [()]
    elif node.kind == "part" and node.starts & EMPTY:
        node.starts |= _ALWAYS  # what it finds holds its place, so `empty` cannot tell it
    return node


@cache
def grammar() -> Grammar:
    files = (Path(__file__).with_name(name) for name in ("grammar.txt", "phrases.txt"))
    return Grammar(line for file in files for line in file.read_text(encoding="utf-8").splitlines())
