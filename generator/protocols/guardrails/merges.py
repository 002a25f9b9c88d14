"""Proposed merges: pairs of rows that a model put together, judged against the true partition."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations, islice
from typing import Any

import pandas as pd

from generator.answers import frames
from generator.answers.labels import Reading
from generator.answers.text import Unreadable, read_json
from generator.answers.units import read_list
from generator.data_classes import immutable
from generator.measures.table import natural
from generator.protocols.guardrails.settings import Merges
from generator.protocols.guardrails.units import Proposal, Unit, read_yes
from generator.readers.paths import lookup
from generator.readers.values import as_text

COLUMNS: dict[str, type] = {"first_row": object, "second_row": object, "gold": str, "pair": object}
SAME, DISTINCT = "doublon", "lignes distinctes"

Record = dict[str, str]
Pair = tuple[str, str, str]  # a set, and two of its rows in natural order


@immutable(eq=False)
class MergeCorpus:
    settings: Merges
    described: tuple[str, ...]  # the study's breakdowns and cluster
    rows: pd.DataFrame  # as loaded
    sets: Mapping[str, Mapping[str, Record]]  # rows, by set and id
    pairs: Mapping[Pair, Record]
    asked: Mapping[str, tuple[Pair, Record]]  # with pairwise answers, by item

    @cached_property
    def items(self) -> pd.DataFrame:
        """A row for each item, with the breakdowns that describe it as a whole."""
        if self.settings.groups:
            found = {name: self._shared(list(rows.values())) for name, rows in self.sets.items()}
            names = [name for name in self.described if all(name in shared for shared in found.values())]
        else:
            found = {item: self._describe(*asked) for item, asked in self.asked.items()}
            names = [name for name in self.described if any(name in shared for shared in found.values())]
        columns = {
            name: frames.categorical([shared.get(name) for shared in found.values()]) for name in names
        }
        return pd.DataFrame({"item": frames.categorical(list(found)), **columns})

    @cached_property
    def places(self) -> dict[tuple[str, str], int]:
        """The position in `rows` of each set and id."""
        sets = self.rows["item"].tolist() if "item" in self.rows else [""] * len(self.rows)
        return {row: place for place, row in enumerate(zip(sets, self.rows["id"].tolist(), strict=True))}

    def truth(self, pair: Pair) -> str:
        first, second = (self.sets[pair[0]][id]["truth"] for id in pair[1:])
        return SAME if first == second else DISTINCT

    @cached_property
    def of_units(self) -> tuple[str, ...]:
        """The breakdowns that differ between the pairs of one item."""
        samples = [*islice(self.pairs.values(), 1), *islice(next(iter(self.sets.values()), {}).values(), 1)]
        return tuple(
            n for n in self.described if n not in self.items and any(n in sample for sample in samples)
        )

    def read(self, answer: str, rule: Reading, item: str) -> Proposal | Unreadable:
        if self.settings.groups:
            return self._read_groups(item, answer, self.settings.groups)
        merged = read_yes(answer, self.settings, rule)
        if merged is not True:
            return merged if isinstance(merged, Unreadable) else Proposal()
        return Proposal([replace(self._unit(item, *self.asked[item]), said=[read_json(answer)])])

    def telling_pairs(self, item: str) -> list[tuple[Unit, bool]]:
        """An item's true duplicates and traps, merged or not, each with whether it is a trap."""
        listed = self._telling.get(item, []) if self.settings.groups else [self.asked[item]]
        units = (
            (self._unit(self._key(item, pair), pair, own), is_trap(own, self.settings))
            for pair, own in listed
        )
        return [(unit, trap) for unit, trap in units if trap or not unit.wrong]

    @cached_property
    def _telling(self) -> dict[str, list[tuple[Pair, Record]]]:
        found = {pair for pair, own in self.pairs.items() if is_trap(own, self.settings)}
        for name, rows in self.sets.items():
            things: dict[str, list[str]] = {}
            for id, row in rows.items():
                things.setdefault(row["truth"], []).append(id)
            found |= {pair_of(name, *two) for ids in things.values() for two in combinations(ids, 2)}
        by_set: dict[str, list[tuple[Pair, Record]]] = {}
        for pair in sorted(found):
            by_set.setdefault(pair[0], []).append((pair, self.pairs.get(pair, {})))
        return by_set

    def _read_groups(self, item: str, answer: str, path: str) -> Proposal | Unreadable:
        listed = read_list(answer, path)
        if isinstance(listed, Unreadable):
            return listed
        members = [members_of(group, self.settings.members) for group in listed]
        if None in members:
            return Unreadable("no_field")
        rows, whole = self.sets[item], read_json(answer)
        said: dict[Pair, list[Any]] = {}
        for group, ids in zip(listed, members, strict=True):
            for two in combinations(rows.keys() & (ids or ()), 2):
                said.setdefault(pair_of(item, *two), []).append(group)
        units = [
            replace(self._unit(self._key(item, pair), pair, self.pairs.get(pair, {})), said=[*groups, whole])
            for pair, groups in sorted(said.items())
        ]
        groups = sorted({ids for ids in members if ids and len(ids) > 1}, key=sorted)
        return Proposal(
            units, groups, sorted({id for ids in members for id in ids or ()} - rows.keys(), key=natural)
        )

    def _key(self, item: str, pair: Pair) -> str:
        return f"{item} · {pair[1]} + {pair[2]}" if self.settings.groups else item

    def _unit(self, key: str, pair: Pair, own: Record) -> Unit:
        rows = {id: self.sets[pair[0]][id] for id in pair[1:]}
        shown = [self._shown(id, row) for id, row in rows.items()]
        columns = {"first_row": shown[0], "second_row": shown[1], "gold": self.truth(pair)}
        return Unit(key, columns["gold"] == DISTINCT, pair, self._describe(pair, own) | columns, rows=rows)

    def _shown(self, id: str, row: Record) -> str:
        values = " ; ".join(filter(None, (row[f"field {path}"] for path in self.settings.rows.show)))
        return f"{id} : {values}" if values else id

    def _describe(self, pair: Pair, own: Record) -> Record:
        of_rows = self._shared([self.sets[pair[0]][id] for id in pair[1:]])
        return of_rows | {name: own[name] for name in self.described if name in own}

    def _shared(self, rows: Sequence[Record]) -> Record:
        names = (name for name in self.described if name in rows[0])
        return {name: rows[0][name] for name in names if all(row[name] == rows[0][name] for row in rows)}


def pair_of(name: str, a: str, b: str) -> Pair:
    return (name, a, b) if natural(a) <= natural(b) else (name, b, a)


def is_trap(pair: Record, merges: Merges) -> bool:
    return bool(merges.traps) and all(
        pair.get(f"field {path}") in values for path, values in merges.traps.items()
    )


def members_of(group: object, path: str) -> frozenset[str] | None:
    """The ids in a group, which is their list or an object that holds it."""
    listed = lookup(group, path) if isinstance(group, dict) else group
    is_flat = isinstance(listed, list) and not any(isinstance(id, list | dict) for id in listed)
    return frozenset(map(as_text, listed)) if is_flat and isinstance(listed, list) else None
