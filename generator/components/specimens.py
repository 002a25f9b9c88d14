"""How `examples` lays out rows: as specimens, one for each item, or as a table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from generator.components.facts import value_name
from generator.data_classes import immutable
from generator.evidence.rows import Evidence, Row
from generator.evidence.stored import Table, Value
from generator.figures.selection import Selection
from generator.french.numbers import format_exact

Values = Mapping[str, Value]

LENGTH = 400
LONGEST = 20_000  # past this, only the evidence page has the whole text
_OUTCOME = ("raw", "answer", "gold")
_ANSWERS = ("answer", "witness", "second_pass", "vote")  # the roles of citations that hold a model's words
_MOST_CITED = 8


@immutable
class Field:
    heading: str
    text: str
    raw: bool  # a model's own words
    rest: str = ""  # what follows the text, if it was cut
    origin: str = ""  # its file and line, if they are not those of its row


@immutable
class Specimen:
    """One item: the fields common to its rows, then those that differ, for each row."""

    unit: Field
    model: str  # empty when the rows come from several models
    shared: list[Field]
    rivals: list[list[Field]]
    origins: list[str]


@immutable
class RowSource:
    selection: Selection
    evidence: Evidence
    table: Table
    length: int = LENGTH

    def rows(self, counted: bool | None, where: Values) -> Iterator[Row]:
        return self.evidence.rows(self.selection.measure, self.selection.at, counted=counted, where=where)

    def field(self, column: str, values: Values) -> Field:
        value = values.get(column)
        if isinstance(value, bool):
            text = "oui" if value else "non"
        elif isinstance(value, float):
            text = format_exact(value)
        else:
            text = "" if value is None else str(value)
            text = value_name(self.selection.figures, column, text) if text and column != "raw" else text
        heading = self.table.headings.get(column) or self.table.errors.get(column, column)
        return self.cut(heading, text, raw=column == "raw")

    def cut(self, heading: str, text: str, *, raw: bool) -> Field:
        rest = text[self.length :]
        rest = rest if len(rest) <= LONGEST else f"{rest[:LONGEST]} […]"
        return Field(heading, text[: self.length], raw, rest)


def specimen_of(source: RowSource, group: Sequence[Values], columns: Sequence[str]) -> Specimen:
    first = group[0]
    own = [c for c in columns if len(group) > 1 and (c == "raw" or len({row.get(c) for row in group}) > 1)]
    # Long fields are usually the question, so they go before the answer.
    asked = [c for c in columns if c not in _OUTCOME and len(str(first.get(c) or "")) > 32]
    shared = {column: source.field(column, first) for column in (*asked, *columns) if column not in own}
    model = shared.pop("model").text if "model" in shared else ""
    cited = _cited(source, first) if len(group) == 1 else ()
    if len(group) == 1 and any(citation.role == "second_pass" for citation in source.table.citations):
        shared.pop("check", None)  # the same text, without its place
    if first.get("raw") is None:
        shared.pop("raw", None)
    ordered = sorted(own, key=lambda column: column != "model")
    return Specimen(
        source.field(source.table.unit, first),
        model,
        [field for field in (*shared.values(), *cited) if field.text or field.raw],
        [[source.field(column, row) for column in ordered] for row in group if own],
        [origin for origin in dict.fromkeys(map(origin_of, group)) if origin],
    )


def side_by_side(
    source: RowSource, groups: Sequence[Sequence[Values]], columns: Sequence[str]
) -> list[list[Field]]:
    """A table's rows. A column on which the models differ comes once for each of them."""
    if all(len(group) == 1 for group in groups) or len(groups) == 1 or "model" in columns:
        return [[source.field(column, row) for column in columns] for group in groups for row in group]
    models = {row.get("model"): source.field("model", row).text for group in groups for row in group}
    own = [
        c for c in columns if c == "raw" or any(len({row.get(c) for row in group}) > 1 for group in groups)
    ]
    table = []
    for group in groups:
        rows = {row.get("model"): row for row in group}
        table.append([source.field(column, group[0]) for column in columns if column not in own])
        for model, name in models.items():
            fields = (source.field(column, rows.get(model, {})) for column in own)
            text = " · ".join(field.text + field.rest for field in fields if field.text)
            table[-1] += [source.cut(name, text, raw="raw" in own)] * bool(own)
    return table


def _cited(source: RowSource, verdict: Values) -> Iterator[Field]:
    """The other answers that decided a verdict."""
    for citation in source.table.citations:
        rows = source.evidence.cited(citation, verdict) if citation.role in _ANSWERS else []
        for row in rows if len(rows) <= _MOST_CITED else ():
            if origin_of(row) != origin_of(verdict):
                about = row.get("about") and value_name(source.selection.figures, "model", str(row["about"]))
                heading = f"{citation.heading} · {about}" if about else citation.heading
                yield replace(source.cut(heading, str(row["text"] or ""), raw=True), origin=origin_of(row))


def origin_of(values: Values) -> str:
    file, line = values.get("file"), values.get("line")
    return f"{file}, ligne {line}" if file and line else str(file or "")
