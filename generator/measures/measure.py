"""From an aggregate to its measure: first a plan, which tells its size, then the cells and tests to list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import comb
from typing import get_args

import numpy as np

from generator.data_classes import immutable
from generator.figures.derive import RowTests, pair_cells
from generator.figures.model import OTHER, Better, Cell, Comparison, Measure, Term, Trace, Unit, Unlisted
from generator.measures import cells as cell_makers
from generator.measures.binding import Bound, bind
from generator.measures.declare import Aggregate
from generator.measures.methods import choose, precision_of, unit_of
from generator.measures.table import RUN_DIMENSIONS, Table
from generator.problems import suggest
from generator.stats import agreement_cells, ratings
from generator.stats.formula import steps_of
from generator.stats.recipe import Breakdown, DeclarationError, Recipe
from generator.stats.rivals import groupings, rows_of
from generator.stats.sums import Summation
from generator.stats.table import Grouping

# A breakdown with more pairs than this has them derived on demand.
LISTED_PAIRS = 500
# A matrix of counts with more places than this lists only those that are not empty.
LISTED_PLACES = 400


@immutable(eq=False)
class Plan:
    bound: Bound
    breakdowns: Sequence[Breakdown]
    exhaustive: bool

    @property
    def is_of_pairs(self) -> bool:
        return self.bound.recipe.statistic in ("agreement", "kappa")

    def summations(self) -> Iterator[Summation]:
        return (Summation(self.bound.recipe, self.bound.table, some) for some in self.breakdowns)

    def size(self, breakdown: Breakdown) -> int:
        """The most cells that this breakdown will list."""
        summation = Summation(self.bound.recipe, self.bound.table, breakdown)
        everything = groupings(summation)[0]
        if self.is_of_pairs:
            return 2 * _pair_count(everything, breakdown[0]) if self.lists_pairs(summation) else 0
        if self.is_sparse(summation) and everything.rows and (codes := summation.codes[0]) is not None:
            rows, groups = everything.flat
            return len(np.unique(codes[rows] * len(everything.rows) + groups))
        return len(everything.rows) * summation.cell_count

    def is_tested(self, summation: Summation) -> bool:
        return bool(summation.recipe.methods.test) and summation.recipe.compared in summation.plain

    def is_sparse(self, summation: Summation) -> bool:
        recipe = summation.recipe
        is_tally = recipe.statistic == "count" and summation.flags_only and not recipe.across
        is_large = not self.exhaustive and summation.cell_count > LISTED_PLACES
        return is_tally and is_large and not self.is_tested(summation) and not self.bound.has_nulls

    def lists_pairs(self, summation: Summation) -> bool:
        """Whether the pairs are few, or take less room than the columns that would give them."""
        recipe, table = summation.recipe, summation.table
        if self.exhaustive or (callable(recipe.formula) and not steps_of(recipe.formula, len(recipe.terms))):
            return True
        count = _pair_count(groupings(summation)[0], recipe.compared) * summation.cell_count
        if recipe.statistic == "kappa":
            # Its cost grows with the labels.
            count *= 1 + int(table.identities(str(recipe.terms[0].numerator)).max(initial=0)) // 50
        is_light = self.is_of_pairs or recipe.statistic == "rating" or summation.flags_only
        return count <= max(LISTED_PAIRS, table.size // (1000 if is_light else 50))


def measure(aggregate: Aggregate, table: Table) -> Measure:
    """With every cell and test listed."""
    return carry_out(plan(aggregate, table, exhaustive=True))


def plan(
    aggregate: Aggregate, table: Table, *, exhaustive: bool, planned: Sequence[Sequence[str]] = ()
) -> Plan:
    _check(aggregate)
    table.check()
    bound, breakdowns = bind(aggregate, table), list(_breakdowns(aggregate, table))
    is_of_models = bound.recipe.compared == "model"
    recipe = replace(
        bound.recipe,
        methods=choose(bound, breakdowns),
        planned=sorted(map(sorted, planned)) if is_of_models else [],
    )
    for breakdown in breakdowns:
        # A misspelt dimension shows here, rather than when sizes are added up.
        groupings(Summation(recipe, table, breakdown))
    return Plan(replace(bound, recipe=recipe), breakdowns, exhaustive)


def carry_out(plan: Plan) -> Measure:
    """The measure, still without the sample that it needs if it derives anything."""
    aggregate, recipe = plan.bound.aggregate, plan.bound.recipe
    last = recipe.terms[-1]
    terms = (Term(last.numerator, last.denominator),) if aggregate.across else tuple(recipe.terms)
    pair = (aggregate.by[0], OTHER) if plan.is_of_pairs else None
    empty = Measure(
        aggregate.id,
        aggregate.label,
        aggregate.definition,
        unit_of(aggregate),
        aggregate.better,
        (),
        precision_of(aggregate),
        aggregate.scale,
        compared=None,
        interval_method=recipe.methods.interval,
        trace=Trace(aggregate.verdicts.name, terms, pair, aggregate.main),
    )
    found = _of_pairs(plan, empty) if pair else _of_groups(plan, empty)
    return replace(found, recipe=_stored_recipe(plan)) if found.derived else found


def _stored_recipe(plan: Plan) -> Recipe:
    recipe = plan.bound.recipe
    return replace(
        recipe,
        levels={name: list(values) for one in plan.summations() for name, values in one.values.items()},
        across=recipe.across and list(recipe.across),
        formula=steps_of(recipe.formula, len(recipe.terms)) if callable(recipe.formula) else None,
    )


def _pair_count(grouping: Grouping, dimension: str | None) -> int:
    return sum(comb(len(groups), 2) for groups in grouping.slices(dimension))


def _check(aggregate: Aggregate) -> None:
    """Check the types of a declaration, which may come from an analysis.py."""
    for name, valid in (("better", get_args(Better)), ("unit", (*get_args(Unit), None))):
        if (value := getattr(aggregate, name)) not in valid:
            raise DeclarationError(
                f"`{name}` cannot be {value!r}. {suggest(str(value), filter(None, valid))}"
            )
    if not all(isinstance(text, str) and text for text in (aggregate.label, aggregate.definition)):
        raise DeclarationError("give it a label and a definition, in French.")
    if isinstance(aggregate.by, str) or isinstance(aggregate.breakdowns, str):
        raise DeclarationError('`by` and `breakdowns` are lists of columns, such as ["model"].')
    if not isinstance(aggregate.scale, int) or not isinstance(aggregate.precision, int | None):
        raise DeclarationError("`scale` and `precision` are whole numbers.")
    if not aggregate.terms or not all(isinstance(term, Term) for term in aggregate.terms):
        raise DeclarationError("give it a list of at least one Term.")
    names = [name for term in aggregate.terms for name in (term.numerator, term.denominator)]
    if not all(isinstance(name, str | None) for name in (*names, aggregate.judged)):
        raise DeclarationError("it takes the names of columns. Add the values to the table, then name them.")
    if aggregate.statistic in ("agreement", "kappa") and not aggregate.by:
        raise DeclarationError("`by` must start with the dimension whose values are paired.")
    if aggregate.statistic == "rating" and (aggregate.compared not in aggregate.by or aggregate.levels):
        raise DeclarationError(
            "`by` must hold the dimension that is compared, and a rating takes no `levels`."
        )


def _of_groups(plan: Plan, empty: Measure) -> Measure:
    bound, recipe = plan.bound, plan.bound.recipe
    cells: list[Cell] = []
    comparisons: list[Comparison] = []
    unlisted: list[Unlisted] = []
    derived: list[Breakdown] = []
    for summation in plan.summations():
        is_tested, is_sparse = plan.is_tested(summation), plan.is_sparse(summation)
        is_listed = is_tested and plan.lists_pairs(summation)
        is_overall = summation.dimensions == plan.breakdowns[0]
        found: list[tuple[int, Cell]] = []
        zeros: list[tuple[int, Cell]] = []
        for groups, rivals in rows_of(summation):
            if (
                recipe.statistic == "rating"
                and is_overall
                and (fault := ratings.obstacle(summation, rivals.judged))
            ):
                raise DeclarationError(fault)
            row = cell_makers.Row(bound, rivals, keeps_resamples=is_listed)
            found += ((groups[index], cell) for index, cell in (row.tallies() if is_sparse else row.cells()))
            zeros += zip(groups, row.zeros(), strict=True) if is_sparse else ()
            if (is_listed or (is_tested and is_overall and recipe.planned)) and len(row.tested) > 1:
                tests = RowTests(rivals, row.tested)
                comparisons += (test for test in tests if is_listed or test.p_planned is not None)
        cells += _in_order(found)
        if is_sparse:
            unlisted.append(
                Unlisted(_in_order(zeros), {name: list(some) for name, some in summation.values.items()})
            )
        if is_tested and not is_listed:
            derived.append(summation.dimensions)
    return replace(
        empty,
        cells=tuple(cells),
        compared=recipe.compared if any(recipe.compared in some for some in plan.breakdowns) else None,
        test_method=recipe.methods.test if comparisons or derived else None,
        comparisons=tuple(comparisons),
        unlisted=tuple(unlisted),
        derived=tuple(derived),
    )


def _in_order(numbered: list[tuple[int, Cell]]) -> tuple[Cell, ...]:
    return tuple(cell for _, cell in sorted(numbered, key=lambda entry: entry[0]))


def _of_pairs(plan: Plan, empty: Measure) -> Measure:
    cells: list[Cell] = []
    unlisted: list[Unlisted] = []
    for summation in plan.summations():
        grouping, along = groupings(summation)[0], summation.dimensions[0]
        if grouping.repeats_units:
            unit = grouping.table.unit
            raise DeclarationError(f"some {unit} has several rows for one {along}, so they cannot be paired.")
        grouping = agreement_cells.present(grouping)
        slices = [[g for g in groups if len(grouping.rows[g])] for groups in grouping.slices(along)]
        slices = [groups for groups in slices if len(groups) > 1]
        if not slices or plan.lists_pairs(summation):
            for groups in slices:
                cells += pair_cells(summation.recipe, grouping, combinations(groups, 2))
        else:
            keys = [grouping.keys[group] for groups in slices for group in groups]
            others = list(dict.fromkeys(key[along] for key in keys))
            unlisted.append(Unlisted(tuple(Cell(key, None) for key in keys), {OTHER: others}))
    derived = tuple((along, OTHER, *rest) for along, *rest in (some.cells[0].at for some in unlisted))
    return replace(empty, cells=tuple(cells), unlisted=tuple(unlisted), derived=derived)


def _breakdowns(aggregate: Aggregate, table: Table) -> Iterator[Breakdown]:
    extras = [[some] if isinstance(some, str) else some for some in aggregate.breakdowns]
    plain = [tuple(dict.fromkeys((*aggregate.by, *extra))) for extra in ([], *extras)]
    by_run = [
        (*names, *table.run_dimensions)
        for names in plain
        if "model" in names and set(names).isdisjoint(RUN_DIMENSIONS)
    ]
    seen = set()
    for names in (*plain, *by_run):
        if (key := frozenset(names)) not in seen:
            seen.add(key)
            yield names
