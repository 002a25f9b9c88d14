"""Extractions: the fields that a model read in a document, judged against gold."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import pandas as pd

from generator.answers import frames
from generator.answers.labels import Reading
from generator.answers.runs import item_paths
from generator.answers.text import Unreadable, read_json
from generator.data_classes import immutable
from generator.folding import fold
from generator.protocols.guardrails.amounts import read_amount
from generator.protocols.guardrails.settings import Extractions, Settings
from generator.protocols.guardrails.units import Proposal, Unit
from generator.readers.context import Context, Keys
from generator.readers.paths import MISSING, lookup
from generator.readers.repeated_problems import RepeatedErrors
from generator.readers.values import as_text

COLUMNS: dict[str, type] = {"answer": object, "gold": object, "wrong_fields": str}


@immutable
class Value:
    written: str
    meant: Fraction | str  # an amount, or else folded text


@immutable(eq=False)
class ExtractionCorpus:
    settings: Extractions
    gold: Mapping[str, Mapping[str, Value]]
    items: pd.DataFrame  # a row for each item, with the breakdowns that the gold holds

    def read(self, answer: str, rule: Reading, item: str) -> Proposal | Unreadable:
        whole = read_json(answer)
        if isinstance(whole, Unreadable):
            return whole
        given = self._given(whole)
        if not given:
            return Unreadable("no_field")
        values = {name: given.get(name, Value("", "")) for name in self.settings.fields}
        wrong = [name for name, value in values.items() if not self._is_right(value, self.gold[item][name])]
        columns = {
            "answer": _shown(values),
            "gold": _shown(self.gold[item]),
            "wrong_fields": ", ".join(wrong),
        }
        amounts = {name: value.meant for name, value in values.items() if isinstance(value.meant, Fraction)}
        claim = tuple(value.meant for value in values.values())
        return Proposal([Unit(item, bool(wrong), claim, columns, [whole], amounts=amounts)])

    def unread(self, item: str) -> Proposal:
        """An unreadable answer as a wrong extraction, which no other model can agree with."""
        columns = {"gold": _shown(self.gold[item]), "wrong_fields": ", ".join(self.settings.fields)}
        return Proposal([Unit(item, True, None, columns)])

    def by_field(self, item: str, unit: Unit) -> list[dict[str, Any]]:
        given = self._given(unit.said[0]) if unit.said else {}
        return [
            {"unit": f"{item} · {name}", "field": name, "answer": value.written, "gold": gold.written}
            | {"right": bool(unit.said) and self._is_right(value, gold)}
            for name, gold in self.gold[item].items()
            for value in [given.get(name, Value("", ""))]
        ]

    def _given(self, whole: object) -> dict[str, Value]:
        fields = self.settings.fields.items() if isinstance(whole, dict) else ()
        found = {name: lookup(whole, field.answer or name) for name, field in fields}
        return {
            name: _value(value, name, self.settings) for name, value in found.items() if value is not MISSING
        }

    def _is_right(self, value: Value, gold: Value) -> bool:
        if isinstance(value.meant, Fraction) and isinstance(gold.meant, Fraction):
            return abs(value.meant - gold.meant) <= Fraction(self.settings.tolerance)
        return value.meant == gold.meant


def _value(given: object, name: str, settings: Extractions) -> Value:
    amount = read_amount(given, settings.decimal) if settings.fields[name].type == "number" else None
    return Value(as_text(given), fold(as_text(given)) if amount is None else amount)


def _shown(values: Mapping[str, Value]) -> str:
    return " ; ".join(f"{name} = {value.written or '∅'}" for name, value in values.items())


def load_extractions(
    context: Context, settings: Settings, extractions: Extractions, key: Keys
) -> ExtractionCorpus:
    described, source = item_paths(settings), extractions.gold
    values = {f"field {name}": field.gold or name for name, field in extractions.fields.items()}
    table = frames.load_rows(
        context,
        source,
        (*key, "gold"),
        item=source.fields.item,
        texts=described,
        values=values,
        optional=described,
    )
    frames.refuse_duplicates(context, table, ["item"], "Keep one.")
    gold = {}
    with RepeatedErrors(context.problems) as errors:
        for position, row in enumerate(table.to_dict("records")):
            gold[row["item"]] = {
                name: _value(row[f"field {name}"], name, extractions) for name in extractions.fields
            }
            for name, value in gold[row["item"]].items():
                if (
                    extractions.fields[name].type == "number"
                    and value.written
                    and isinstance(value.meant, str)
                ):
                    message = (
                        f"{name} is {value.written[:60]!r}, which is not one amount. Correct it, or make "
                        "the field text."
                    )
                    errors.error(name, *frames.place_of(context, table, position), message)
    return ExtractionCorpus(extractions, gold, table)
