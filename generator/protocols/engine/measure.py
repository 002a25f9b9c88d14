"""From an aggregate to its measure."""

from collections.abc import Iterator
from dataclasses import replace

from generator.figures.model import Cell, Comparison, Measure, Term, Trace
from generator.protocols.declare import Aggregate
from generator.protocols.engine import pairs
from generator.protocols.engine.cells import cells_of
from generator.protocols.engine.comparisons import comparisons_of
from generator.protocols.engine.methods import Methods, choose, precision_of, unit_of
from generator.protocols.engine.rivals import Rivals
from generator.protocols.engine.sums import Bound, Summation, bind
from generator.protocols.engine.table import RUN_DIMENSIONS, Table


def measure(aggregate: Aggregate, table: Table) -> Measure:
    table.check()
    bound = bind(aggregate, table)
    terms = (
        (Term(bound.terms[-1].numerator, bound.terms[-1].denominator),) if aggregate.across else bound.terms
    )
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
        trace=Trace(table.verdicts.name, terms, main=aggregate.main),
    )
    return (
        _of_pairs(bound, empty) if aggregate.statistic in ("agreement", "kappa") else _of_groups(bound, empty)
    )


def _of_groups(bound: Bound, empty: Measure) -> Measure:
    aggregate, table = bound.aggregate, bound.table
    cells: list[Cell] = []
    comparisons: list[Comparison] = []
    methods: Methods | None = None
    compared = None
    for dimensions in _dimension_sets(aggregate, table):
        summation, main = Summation(bound, dimensions), _main_flags(aggregate, table, dimensions)
        everything = table.grouping(summation.plain, main, None)
        judged = table.grouping(summation.plain, main, bound.judged)
        methods = methods or choose(summation, judged)
        compared = aggregate.compared if aggregate.compared in dimensions else compared
        found: list[tuple[int, Cell]] = []
        for groups in everything.slices(aggregate.compared) if summation.width else ():
            rivals = Rivals(summation, everything.only(groups), judged.only(groups))
            found += ((groups[index], cell) for index, cell in cells_of(rivals, methods))
            if methods.test and aggregate.compared in summation.plain:
                comparisons += comparisons_of(rivals, methods.test)
        cells += (cell for _, cell in sorted(found, key=lambda entry: entry[0]))
    return replace(
        empty,
        cells=tuple(cells),
        compared=compared,
        interval_method=methods.interval if methods else None,
        test_method=methods.test if methods and comparisons else None,
        comparisons=tuple(comparisons),
    )


def _of_pairs(bound: Bound, empty: Measure) -> Measure:
    aggregate, table = bound.aggregate, bound.table
    cells: list[Cell] = []
    for dimensions in _dimension_sets(aggregate, table):
        cells += pairs.pair_cells(
            bound, table.grouping(dimensions, _main_flags(aggregate, table, dimensions), None)
        )
    trace = Trace(table.verdicts.name, bound.terms, (aggregate.by[0], pairs.OTHER), aggregate.main)
    return replace(empty, cells=tuple(cells), interval_method=pairs.interval_method(bound), trace=trace)


def _dimension_sets(aggregate: Aggregate, table: Table) -> Iterator[tuple[str, ...]]:
    by = [aggregate.by] if isinstance(aggregate.by, str) else aggregate.by
    extras = [[some] if isinstance(some, str) else some for some in aggregate.breakdowns]
    plain = [tuple(dict.fromkeys((*by, *extra))) for extra in ([], *extras)]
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


def _main_flags(aggregate: Aggregate, table: Table, dimensions: tuple[str, ...]) -> tuple[str, ...]:
    present = ((flag, lifting) for flag, lifting in aggregate.main.items() if flag in table.columns)
    return tuple(flag for flag, lifting in present if set(lifting).isdisjoint(dimensions))
