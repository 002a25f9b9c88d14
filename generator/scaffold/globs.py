"""The glob that names a set of files, and the parts of their paths that vary."""

import re
from collections.abc import Mapping, Sequence

from generator.data_classes import immutable

_SEPARATORS = re.compile(r"([._])")
# Other words with digits, such as 7b, are part of a model's name.
_ENDING = re.compile(r"[^\W\d_]+|\d+-?shots?")


@immutable
class Glob:
    """`pieces` are literal texts, and the indices of varying parts. `values` has those of each file."""

    pieces: tuple[str | int, ...]
    values: tuple[tuple[str, ...], ...]

    @property
    def parts(self) -> range:
        return range(len(self.values[0]))

    def written(self, captures: Mapping[int, str]) -> str:
        return "".join(
            piece if isinstance(piece, str) else f"{{{captures[piece]}}}" if piece in captures else "*"
            for piece in self.pieces
        )


def common_glob(names: Sequence[str]) -> Glob:
    paths = [name.split("/") for name in names]
    if len(set(map(len, paths))) > 1:
        return Glob((f"{paths[0][0]}/**",), ((),) * len(names))
    pieces: list[str | int] = []
    varying: list[list[str]] = []
    for depth, components in enumerate(zip(*paths, strict=True)):
        pieces += ["/"] * (depth > 0)
        is_leaf = depth == len(paths[0]) - 1
        if len(set(components)) == 1:
            pieces.append(_literal(components[0]))
            continue
        start, middles, end = _split(components) if is_leaf else ("", list(components), "")
        pieces += [start, len(varying), end]
        varying.append(middles)
    return Glob(tuple(pieces), tuple(zip(*varying, strict=True)) if varying else ((),) * len(names))


def _split(leaves: Sequence[str]) -> tuple[str, list[str], str]:
    """What file names share at each end, in whole words, and what is left of each."""
    stems, _, suffixes = zip(*(leaf.rpartition(".") for leaf in leaves), strict=True)
    if len(set(suffixes)) > 1 and all(stems):
        return "", list(stems), ".*"
    words = [_SEPARATORS.split(leaf) for leaf in leaves]
    start = end = ""
    while all(len(some) > 2 and some[-2:] == words[0][-2:] and _ENDING.fullmatch(some[-1]) for some in words):
        end = "".join(words[0][-2:]) + end
        words = [some[:-2] for some in words]
    # A shared first word may be the start of a model's name, as in gpt-4.1 and gpt-4.5.
    while all(len(some) > 2 and some[:2] == words[0][:2] and some[0].isalpha() for some in words):
        start += "".join(words[0][:2])
        words = [some[2:] for some in words]
    return _literal(start), ["".join(some) for some in words], _literal(end)


def _literal(text: str) -> str:
    return re.sub(r"[*{}\\]", "?", text)
