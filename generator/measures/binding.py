"""An aggregate bound to its table, which gains the columns that its sums need."""

from dataclasses import replace

import numpy as np

from generator.data_classes import immutable
from generator.measures.declare import Aggregate
from generator.measures.table import Table
from generator.stats.recipe import DeclarationError, Recipe, Term
from generator.stats.table import combined


@immutable(eq=False)
class Bound:
    aggregate: Aggregate
    table: Table
    recipe: Recipe
    has_nulls: bool


def bind(aggregate: Aggregate, table: Table) -> Bound:
    """A null is never read as zero: its row is set aside. An infinite row stays, and voids its cell."""
    judged, has_nulls, infinite = aggregate.judged, False, np.zeros(table.size, dtype=bool)
    for term in () if aggregate.statistic in ("agreement", "kappa", "distinct") else aggregate.terms:
        if table.numbers(term.numerator).dtype == bool:
            continue
        infinite |= np.isinf(table.numbers(term.numerator)) & table.flags(term.denominator)
        unknown = np.isnan(table.numbers(term.numerator)) & table.flags(term.denominator)
        if unknown.any():
            judged, has_nulls = table.add(f"has_{term.numerator}", ~unknown & table.flags(judged)), True
    infinite &= table.flags(judged)
    if aggregate.statistic in ("median", "rating") and infinite.any():
        raise DeclarationError(f"the column {aggregate.terms[0].numerator!r} holds an infinite number.")
    terms = tuple(_masked(aggregate, table, term, judged) for term in aggregate.terms)
    recipe = Recipe(
        aggregate.statistic,
        terms,
        aggregate.by[0] if aggregate.statistic in ("agreement", "kappa") else aggregate.compared,
        scale=aggregate.scale,
        judged=judged,
        population=aggregate.terms[-1].denominator,
        infinite=table.add(f"infinite_{aggregate.id}", infinite) if infinite.any() else None,
        against=aggregate.against,
        main={flag: list(lifting) for flag, lifting in aggregate.main.items() if flag in table.columns},
        levels={name: list(map(str, values)) for name, values in aggregate.levels.items()},
        across=aggregate.across,
        formula=aggregate.formula,
    )
    return Bound(aggregate, table, recipe, has_nulls)


def _masked(aggregate: Aggregate, table: Table, term: Term, judged: str | None) -> Term:
    if (np.isinf(table.numbers(term.denominator)) & table.flags(judged)).any():
        raise DeclarationError(f"the column {term.denominator!r} holds an infinite number.")
    among = _within(table, term.denominator, judged)
    if aggregate.statistic in ("agreement", "kappa"):
        known = table.dimension(str(term.numerator)).codes >= 0
        among = among if known.all() else _within(table, among, table.add(f"has_{term.numerator}", known))
    elif aggregate.statistic == "distinct":
        return _first_occurrences(aggregate, table, replace(term, denominator=among))
    elif aggregate.statistic != "median":
        term = replace(term, numerator=_within(table, term.numerator, among))
    return replace(term, denominator=among)


def _within(table: Table, name: str | None, mask: str | None) -> str | None:
    """The column `name`, or a copy of it that is zero where `mask` is and where it was not finite."""
    values, kept = table.numbers(name), table.flags(mask)
    masked = values & kept if values.dtype == bool else np.where(kept & np.isfinite(values), values, 0.0)
    if name is None and (mask is None or table.numbers(mask).dtype == bool):
        return mask
    if np.array_equal(masked, values):
        return name
    if ((masked == 0) | (masked == 1)).all():
        masked = masked == 1
    return table.add("_".join(part for part in (name or "row", "if", mask or "known")), masked)


def _first_occurrences(aggregate: Aggregate, table: Table, term: Term) -> Term:
    if aggregate.breakdowns:
        raise DeclarationError("distinct values cannot be broken down. Put the dimension in `by`.")
    runs = table.run_dimensions if "model" in aggregate.by else ()
    codes = combined(map(table.dimension, (*aggregate.by, *runs, str(term.numerator))), table.size)
    counted = table.flags(term.denominator) & (codes >= 0)
    if "model" not in aggregate.by:
        counted &= table.flags("main_run" if "main_run" in table.columns else None)
    rows, first = np.flatnonzero(counted), np.zeros(table.size, dtype=bool)
    rows = rows[np.argsort(table.units[rows], kind="stable")]
    first[rows[np.unique(codes[rows], return_index=True)[1]]] = True
    return Term(table.add(f"first_{term.numerator}", first), table.add(f"with_{term.numerator}", counted))
