"""Cells, with their intervals. Floats are stored at a fixed precision, as plain Python numbers."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from generator.data_classes import immutable
from generator.figures.derive import stored, stored_interval
from generator.figures.model import Cell
from generator.measures.binding import Bound
from generator.measures.errors import Errors
from generator.measures.table import natural
from generator.stats import medians
from generator.stats.rivals import Rivals


@immutable(eq=False)
class Row:
    """Makes the cells of some rivals, each with the number of its group among them."""

    bound: Bound
    rivals: Rivals
    keeps_resamples: bool = False  # for the tests that follow

    @cached_property
    def ranked(self) -> list[bool]:
        table = self.bound.table
        if "extra" not in table.columns:
            return [True] * len(self.rivals.everything.rows)
        extra = table.flags("extra")
        return [not (len(rows) and extra[rows[0]]) for rows in self.rivals.everything.rows]

    @cached_property
    def comparable(self) -> list[bool]:
        """False for a model run with another prompt than most of its rivals."""
        aggregate, table = self.bound.aggregate, self.bound.table
        column = next((name for name in ("prompt_hash", "prompt") if name in table.columns), None)
        rivals = [group for group, ranked in enumerate(self.ranked) if ranked]
        are_models = aggregate.compared == "model" and "model" in self.rivals.summation.plain
        if not (column and aggregate.depends_on_prompt and are_models and rivals[1:]):
            return [True] * len(self.ranked)
        codes = table.dimension(column).codes
        prompts = [int(codes[rows].max(initial=-1)) for rows in self.rivals.everything.rows]
        # A tie goes by name, since the order of display is free to change.
        rivals.sort(key=lambda group: natural(self.rivals.everything.keys[group]["model"]))
        known = Counter(prompts[group] for group in rivals if prompts[group] >= 0)
        usual = max(known, key=known.__getitem__, default=-1)
        return [
            prompt in (usual, -1) or not ranked for prompt, ranked in zip(prompts, self.ranked, strict=True)
        ]

    @property
    def tested(self) -> list[int]:
        return [group for group, ranked in enumerate(self.ranked) if ranked and self.comparable[group]]

    def cells(self) -> Iterator[tuple[int, Cell]]:
        statistic = self.bound.recipe.statistic
        return self._medians() if statistic == "median" else self._of_sums()

    def zeros(self) -> list[Cell]:
        """For each group, its count at a level that has no row."""
        flags = zip(self.rivals.judged.keys, self.ranked, self.comparable, strict=True)
        return [Cell(key, 0, 0, 0, ranked=ranked, comparable=comparable) for key, ranked, comparable in flags]

    def tallies(self) -> Iterator[tuple[int, Cell]]:
        """The counts of the levels that have rows. The work grows with the rows, not with the levels."""
        summation, recipe, table = self.rivals.summation, self.bound.recipe, self.bound.table
        (rows, groups), codes = self.rivals.everything.flat, summation.codes[0]
        assert codes is not None
        left = ~table.flags(recipe.judged) & table.flags(recipe.population)
        columns = np.array([column[rows] for column in (*summation.columns, left)])
        kept = columns.any(axis=0) & (codes[rows] < summation.width)
        places, which = np.unique(
            (groups * np.int64(summation.width) + codes[rows])[kept], return_inverse=True
        )
        sums = [np.bincount(which[column[kept]], minlength=len(places)).tolist() for column in columns]
        shape = (len(self.ranked), *map(len, summation.values.values()))
        indices = zip(*(axis.tolist() for axis in np.unravel_index(places, shape)), strict=True)
        for (group, *level), of, among, set_aside in zip(indices, *sums, strict=True):
            at = {
                name: values[index]
                for (name, values), index in zip(summation.values.items(), level, strict=True)
            }
            yield group, Cell(
                self.rivals.judged.keys[group] | at, of * recipe.scale, of, among,
                set_aside=set_aside, ranked=self.ranked[group], comparable=self.comparable[group],
            )  # fmt: skip

    def _of_sums(self) -> Iterator[tuple[int, Cell]]:
        rivals, summation, recipe = self.rivals, self.rivals.summation, self.bound.recipe
        totals, is_rating = summation.totals(rivals.judged), recipe.statistic == "rating"
        values = (rivals.batches[0][1].values if is_rating else summation.value(totals)).tolist()
        denominators, numerators = summation.denominators(totals).tolist(), totals[0::2].sum(axis=0).tolist()
        left, infinite = (
            summation.set_aside(rivals.everything).tolist(),
            summation.infinite(rivals.judged).tolist(),
        )
        errors = Errors(self.bound, rivals, self.keeps_resamples)
        is_ratio = not recipe.formula and not recipe.across and not is_rating
        for group, key in enumerate(rivals.judged.keys):
            for level, at in enumerate(summation.levels):
                value, among = values[level][group], denominators[level][group]
                numerator = _whole(numerators[level][group]) if is_ratio else None
                scaled = interval = error = method = None
                if infinite[level][group]:
                    numerator = None
                # A total of unknown amounts is not zero.
                elif not math.isnan(value) and (among or not self.bound.has_nulls):
                    interval, error, method = errors.of(level, group, value, among)
                    scaled = _scaled(value, recipe.scale, recipe.statistic, is_ratio)
                yield group, Cell(
                    {**key, **at},
                    scaled,
                    numerator,
                    _whole(among),  # type: ignore[arg-type]
                    stored_interval(interval, recipe.scale),
                    None if error is None else stored(error * recipe.scale),
                    int(left[level][group]),
                    self.ranked[group],
                    self.comparable[group],
                    infinite=infinite[level][group],
                    interval_method=method,
                )  # fmt: skip

    def _medians(self) -> Iterator[tuple[int, Cell]]:
        summation, judged, recipe = self.rivals.summation, self.rivals.judged, self.bound.recipe
        left = summation.set_aside(self.rivals.everything)
        for group, key in enumerate(judged.keys):
            values = medians.ordered(summation, judged, group)
            interval = medians.interval(summation, judged, group) if recipe.methods.interval else None
            yield group, Cell(
                key,
                stored(medians.middle(values) * recipe.scale) if len(values) else None,
                denominator=len(values),
                interval=stored_interval(interval, recipe.scale),
                set_aside=int(left[0, group]),
                ranked=self.ranked[group],
                comparable=self.comparable[group],
            )  # fmt: skip


def _scaled(value: float, scale: int, statistic: str, is_ratio: bool) -> float:
    if statistic == "count":
        return _whole(value * scale)
    return value * scale if is_ratio and statistic != "mean" else stored(value * scale)


def _whole(value: float) -> float:
    return int(value) if value.is_integer() and abs(value) < 2**53 else stored(value)
