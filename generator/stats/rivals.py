"""Rivals: the groups that differ by the compared dimension alone, as in one row of a table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from generator.data_classes import immutable
from generator.stats import medians, ratings
from generator.stats.bootstrap import Indices
from generator.stats.sums import Resampled, Summation
from generator.stats.table import Grouping

Batch = tuple[list[int], Resampled]


@immutable(eq=False)
class Rivals:
    summation: Summation
    everything: Grouping
    judged: Grouping

    @cached_property
    def batches(self) -> list[Batch]:
        """The resamples that tests use, which are also those of the cells unless rows were produced."""
        return list(
            self.resampled(self.judged.joint if self.summation.recipe.methods.produced else self.judged)
        )

    @cached_property
    def populations(self) -> list[int]:
        """For each group, a number that it shares with those that it can be tested against as it is."""
        if not self.summation.recipe.methods.produced:
            return self.judged.populations
        known: dict[bytes, int] = {}
        return [known.setdefault(clusters.tobytes(), len(known)) for clusters in self._unjudged]

    def shared(self, pairs: tuple[tuple[int, int], ...]) -> Grouping:
        """The two groups of each pair in turn, on the units that both had judged, or else the clusters."""
        if not self.summation.recipe.methods.produced:
            return self.judged.shared(pairs)
        joint, clusters = self.judged.joint, self.summation.table.clusters
        sides = [
            (own, np.union1d(*(self._unjudged[side] for side in pair))) for pair in pairs for own in pair
        ]
        kept = [joint.rows[own][~np.isin(clusters[joint.rows[own]], left)] for own, left in sides]
        return replace(joint, keys=[joint.keys[own] for own, _ in sides], rows=kept)

    @cached_property
    def _unjudged(self) -> list[Indices]:
        """By group, the clusters with no judged row. Ratings are fitted together, so they set none aside."""
        clusters, is_rating = self.summation.table.clusters, self.summation.recipe.statistic == "rating"
        sides = zip(self.everything.rows, self.judged.rows, strict=True)
        return [
            clusters[:0]
            if is_rating or len(rows) == len(kept)
            else np.setdiff1d(clusters[rows], clusters[kept])
            for rows, kept in sides
        ]

    def resampled(self, grouping: Grouping, most: int | None = None) -> Iterator[Batch]:
        """Groups with the same number of slots are resampled together, at `most` so many at once."""
        statistic = self.summation.recipe.statistic
        if statistic == "rating":
            yield list(range(len(grouping.rows))), ratings.resampled(self.summation, grouping.joint)
            return
        by_size: dict[int, list[int]] = {}
        for group, (_, size) in enumerate(grouping.slots):
            by_size.setdefault(size, []).append(group)
        for alike in by_size.values():
            step = most or len(alike)
            for groups in (alike[start : start + step] for start in range(0, len(alike), step)):
                if statistic == "median":
                    yield groups, medians.resampled(self.summation, grouping, groups)
                else:
                    yield groups, self.summation.resampled(grouping, groups)


def groupings(summation: Summation) -> tuple[Grouping, Grouping]:
    """The groups of all the rows, and of those that are judged."""
    table, main = summation.table, summation.recipe.main_flags(summation.dimensions)
    return (
        table.grouping(summation.plain, main, None),
        table.grouping(summation.plain, main, summation.recipe.judged),
    )


def rows_of(summation: Summation) -> Iterator[tuple[tuple[int, ...], Rivals]]:
    """Each set of rivals, with the numbers of its groups."""
    everything, judged = groupings(summation)
    if summation.recipe.compared in summation.plain or summation.recipe.formula:
        rows = everything.slices(summation.recipe.compared)
    else:
        # Groups that have no rival are quicker to sum all at once.
        rows = [tuple(range(len(everything.rows)))]
    for groups in filter(None, rows) if summation.width else ():
        yield groups, Rivals(summation, everything.only(groups), judged.only(groups))
