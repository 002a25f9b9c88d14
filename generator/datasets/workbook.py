"""A study's workbook: its figures, the verdicts that add up to them, and what each column means."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from generator.data_classes import immutable
from generator.datasets.recipes import Part, Recipe, Wording, parts_of
from generator.datasets.tables import Field, Table, written_rows
from generator.evidence.columns import FLAGS, Column, headings
from generator.evidence.workbook import (
    ROW_END,
    ROW_START,
    Cells,
    Paragraph,
    Share,
    Sheet,
    sheet_name,
    workbook_bytes,
)
from generator.figures.model import Cell, Figures, Measure, Trace
from generator.figures.selection import figure_id
from generator.french.numbers import format_cell, format_number
from generator.french.typography import typeset

MOST_ROWS = 50_000  # of a table, beyond which its rows are grouped
MOST_FIGURES = 10_000
_COUNT = "Nombre de lignes"
_OWN = ("Lisez-moi", "Chiffres", "Mesures", "Colonnes")
_FIGURES = (
    *(("Mesure", 34), ("Portée", 40), ("Tel qu’affiché", 16), ("Valeur", 12), ("Numérateur", 15)),
    *(("Dénominateur", 17), ("Borne basse", 15), ("Borne haute", 15), ("Feuille", 18), ("Filtres", 60)),
    *(("Calcul", 60), ("Identifiant du chiffre", 60)),
)
_GUIDE = (
    "La feuille « Chiffres » donne les chiffres publiés, avec leur intervalle. « Mesures » les définit.",
    "Pour refaire un chiffre, allez à la feuille que sa ligne indique, posez ses filtres, puis "
    "sélectionnez la colonne à additionner : la somme s'affiche dans la barre d'état.",
    "Dans les verdicts, 1 veut dire oui et 0 veut dire non. La feuille « Colonnes » décrit chaque colonne.",
    "Ce classeur ne contient aucune formule. Les réponses longues et les colonnes de travail sont dans "
    "l'archive zip de l'étude.",
)


@immutable
class _Listed:
    """A table as its sheet holds it."""

    table: Table
    name: str
    fields: Sequence[Field]  # none if it is too large even when grouped
    grouped: bool
    constant: Mapping[str, bool]  # flags that never vary, and get no column

    def recipe(self, measure: Measure, dimensions: Collection[str]) -> Callable[[Cell], tuple[str, ...]]:
        """For the cells that have these dimensions: their sheet, their filters and their calculation."""
        fields, parts = self.table.fields, []
        for part in parts_of(measure, dimensions, fields):
            filters = {n: v for n, v in part.filters.items() if n not in self.constant}
            sums = (None if self.constant.get(n or "") else n for n in (part.numerator, part.denominator))
            parts.append(Part(filters, *sums))
        flags = {n for part in parts for n in part.filters if fields[n].column.type == "boolean"}
        recipe = Recipe(measure, parts, Wording(self.heading, ("0", "1"), flags))
        if never := [name for name in (parts[0].denominator, parts[0].numerator) if name in self.constant]:
            remark = f"Aucune ligne ne porte la marque {self.heading(never[0])}."
            return lambda found: (self.name, recipe.in_words(found)[0], remark)
        return lambda found: (self.name, *recipe.in_words(found))

    def heading(self, column: str | None) -> str:
        if column is None:
            return f"somme de « {_COUNT} »" if self.grouped else "nombre de lignes"
        return f"« {self.table.fields[column].title} »"


def study_workbook(title: str, tables: Sequence[Table], figures: Figures) -> bytes:
    listed: dict[str, _Listed] = {}
    for table in tables:
        name = sheet_name(table.title, (*_OWN, *(other.name for other in listed.values())))
        grouped, constant = table.size > MOST_ROWS, _constant(table, figures)
        varying = replace(table, fields={n: field for n, field in table.fields.items() if n not in constant})
        fields = _grouped(varying, figures) if grouped else _shown(varying, figures)
        listed[table.verdicts.name] = _Listed(table, name, fields, grouped, constant)
    guide = [*_GUIDE, *_remarks(listed, figures), f"Empreinte des pièces archivées : {figures.fingerprint}"]
    definitions = [
        (typeset(m.label), m.id, Paragraph(typeset(m.definition))) for m in figures.measures.values()
    ]
    columns = [
        (one.name, f.title, f.name, Paragraph(f.description)) for one in listed.values() for f in one.fields
    ]
    return workbook_bytes(
        [
            Sheet.of(_OWN[0], [(typeset(title), 120)], [[Paragraph(typeset(line))] for line in guide]),
            Sheet.of(_OWN[1], _FIGURES, list(_figures(figures, listed))),
            *(_sheet(one) for one in listed.values() if one.fields),
            Sheet.of(_OWN[2], [("Mesure", 40), ("Identifiant", 28), ("Définition", 100)], definitions),
            Sheet.of(
                _OWN[3], [("Feuille", 24), ("Colonne", 36), ("Nom dans le CSV", 24), ("Sens", 100)], columns
            ),
        ]
    )


def _traces(table: Table, figures: Figures) -> list[Trace]:
    return [m.trace for m in figures.measures.values() if m.trace and m.trace.table == table.verdicts.name]


def _constant(table: Table, figures: Figures) -> dict[str, bool]:
    """Without those that a figure's recipe could not do without."""
    traces, found = _traces(table, figures), {}
    terms = [term for trace in traces if trace.terms[1:] for term in trace.terms]
    if_false = {flag for trace in traces for flag in trace.main}
    if_false.update(name or "" for term in terms for name in (term.numerator, term.denominator))
    for name, field in table.fields.items():
        if field.column.type == "boolean" and name not in table.needs.dimensions | table.needs.joined:
            values = field.column.whole[0].tolist()
            if (values == [True] and name != "extra") or (values == [False] and name not in if_false):
                found[name] = values[0]
    return found


def _shown(table: Table, figures: Figures) -> list[Field]:
    """What the evidence page shows, then what measures read."""
    read = {*table.needs.dimensions, *table.needs.summed, *table.needs.joined, *table.verdicts.errors}
    names = dict.fromkeys([*headings(table.verdicts, figures), *(n for n in table.fields if n in read)])
    return [table.fields[name] for name in names if name in table.fields]


def _grouped(table: Table, figures: Figures) -> list[Field]:
    """One row for each set of rows that no figure tells apart, with their sums."""
    filtered = {
        *table.needs.dimensions,
        *FLAGS,
        *(f for trace in _traces(table, figures) for f in trace.main),
    }
    keys = [field for name, field in table.fields.items() if name in filtered]
    groups = np.zeros(table.size, dtype=np.intp)
    for field in keys:
        groups = pd.factorize(groups * len(field.column.values) + field.column.codes)[0]
    firsts = np.unique(groups, return_index=True)[1]
    if len(firsts) > MOST_ROWS:
        return []

    def totals(name: str, weights: np.ndarray | None) -> Column:
        values, codes = np.unique(np.bincount(groups, weights), return_inverse=True)
        return Column(name, "number", values.astype(object), codes)

    fields = [replace(f, column=replace(f.column, codes=f.column.codes[firsts])) for f in keys]
    for name, field in table.fields.items():
        if name in table.needs.summed and field not in keys and field.column.type != "string":
            numbers = np.array([value or 0 for value in field.column.values.tolist()], dtype=float)
            sums = totals(name, numbers[field.column.codes])
            fields.append(
                replace(field, column=sums, description=f"Somme, pour le groupe. {field.description}")
            )
    return [*fields, Field(totals(_COUNT, None), "", _COUNT, "Lignes réunies dans ce groupe.")]


def _sheet(listed: _Listed) -> Sheet:
    columns = [field.column for field in listed.fields]
    widths = [
        (f.title, min(40, max(len(f.title) + 5, 20 if f.column.type == "string" else 0)))
        for f in listed.fields
    ]

    def rows(cells: Cells) -> Iterator[str]:
        def write(column: Column, values: list[Any]) -> list[str]:
            return cells.of_integers(values) if column.type == "integer" else list(map(cells.of, values))

        return written_rows(columns, write, ROW_START, "", ROW_END)

    return Sheet(listed.name, widths, len(columns[0].codes), rows)


def _figures(figures: Figures, listed: dict[str, _Listed]) -> Iterator[Sequence[object]]:
    cells = [(measure, found) for measure in figures.measures.values() for found in measure.cells]
    broadest = sorted(range(len(cells)), key=lambda place: len(cells[place][1].at))[:MOST_FIGURES]
    labels = {measure.id: typeset(measure.label) for measure in figures.measures.values()}

    @cache
    def recipe(identifier: str, *dimensions: str) -> Callable[[Cell], tuple[str, ...]]:
        measure = figures.measures[identifier]
        if measure.trace and (one := listed.get(measure.trace.table)) and one.fields:
            return one.recipe(measure, dimensions)
        return lambda found: ("", "", "")

    @cache
    def scope(*at: tuple[str, str]) -> str:
        return ", ".join(f"{figures.name(name)} : {figures.name(name, value)}" for name, value in at)

    for measure, found in (cells[place] for place in sorted(broadest)):
        number = Share if measure.unit == "percent" else float
        value, low, high = [
            n if n is None else number(n) for n in (found.value, *(found.interval or (None, None)))
        ]
        yield (
            *(labels[measure.id], scope(*found.at.items()), format_cell(measure, found), value),
            *(found.numerator, found.denominator, low, high),
            *recipe(measure.id, *found.at)(found),
            figure_id(figures.study, measure.id, found.at),
        )


def _remarks(listed: dict[str, _Listed], figures: Figures) -> Iterator[str]:
    for one in listed.values():
        size, csv = format_number(one.table.size), f"verdicts/{one.table.name}.csv"
        if not one.fields:
            yield f"La table « {one.name} » a trop de lignes ({size}) pour ce classeur : voir {csv}."
        elif one.grouped:
            yield f"La feuille « {one.name} » réunit ses {size} lignes par groupes. Le détail est dans {csv}."
    if (count := sum(len(measure.cells) for measure in figures.measures.values())) > MOST_FIGURES:
        yield f"Les plus détaillés des {format_number(count)} chiffres ne sont que dans chiffres.json."
