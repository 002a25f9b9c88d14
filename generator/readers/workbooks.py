"""Excel workbooks, read as their cells are shown."""

import datetime
import re
import warnings
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from generator.problems import ProblemError, suggest
from generator.readers.archives import Archive
from generator.readers.blocks import Block, Input
from generator.readers.paths import find_key
from generator.readers.tables import Line, read_table
from generator.readers.values import well_formed

_NEVER_COMPUTED = re.compile(
    rb'<c r="([A-Z]+(\d+))"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def read_workbook(given: Input, archive: Archive) -> Iterator[Block]:
    sheets = read_sheets(given, archive)
    wanted = given.source.sheet
    if wanted and (field := re.fullmatch(r"\{(\w+)\}", wanted)):
        for name, lines in sheets.items():
            yield from read_table(given, "xlsx", iter(lines), {field[1]: name})
        return
    if len(sheets) > 1:
        raise given.refusal(
            1,
            f"this workbook has several sheets ({', '.join(sheets)}). Name one with `sheet`, or read them "
            'all with `sheet: "{model}"`, which gives each row its sheet\'s name.',
        )
    yield from read_table(given, "xlsx", iter(next(iter(sheets.values()), [])))


def read_sheets(given: Input, archive: Archive) -> dict[str, list[Line]]:
    """The sheet that the source names, or else every visible one that holds something."""
    # Reading each part first proves that it is no larger than it says.
    if any(b"<!DOCTYPE" in archive.read(name)[:4096] for name in archive.members if name.endswith(".xml")):
        raise given.refusal(1, "this workbook declares XML entities, as no spreadsheet does. Save it again.")
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(archive.stream, read_only=True, data_only=True, keep_links=False)
            sheets = {sheet.title: _lines(given, archive, sheet) for sheet in _wanted(given, book.worksheets)}
    except ProblemError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged part
        raise given.refusal(1, f"this workbook is damaged ({type(error).__name__}). Save it again.") from None
    # A sheet with one column or one line is a comment on the others.
    tables = {
        name: lines
        for name, lines in sheets.items()
        if len(lines) > 1 and any(len(cells) > 1 for _, cells in lines)
    }
    sheets = {name: lines for name, lines in sheets.items() if lines}
    if tables and (comments := [name for name in sheets if name not in tables]):
        given.note(1, f"these sheets hold no table, and were left out: {', '.join(comments)}.")
    return tables or sheets


def _wanted(given: Input, sheets: list[Any]) -> list[Any]:
    wanted, by_name = given.source.sheet, {sheet.title: sheet for sheet in sheets}
    if not wanted or wanted.startswith("{"):
        return [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    if (name := find_key(by_name, wanted)) is None:
        raise given.refusal(1, f"this workbook has no sheet {wanted!r}. {suggest(wanted, by_name)}")
    return [by_name[name]]


def _lines(given: Input, archive: Archive, sheet: Any) -> list[Line]:
    xml = archive.read(sheet._worksheet_path)
    if formula := _NEVER_COMPUTED.search(xml):
        message = f"the formula in {formula[1].decode()} was never computed. Open the workbook and save it."
        raise given.refusal(int(formula[2]), message)
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    rows = {}
    for number, cells in enumerate(sheet.iter_rows(), 1):
        values = [_shown(given, cell) for cell in cells]
        while values and values[-1] == "":
            values.pop()
        if values:
            rows[number] = values
    for merged in _MERGED.findall(xml):
        column, top, _, bottom = (bound or 1 for bound in range_boundaries(merged.decode()))
        for number in range(top + 1, min(bottom, top + len(rows)) + 1):
            if number in rows and column <= len(rows.get(top, ())):
                rows[number] += [""] * (column - len(rows[number]))
                rows[number][column - 1] = rows[top][column - 1]
    return list(rows.items())


def _shown(given: Input, cell: Any) -> Any:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e" and value != "#N/A":
        given.error("formula", cell.row, f"{cell.coordinate} holds the error {value}. Mend its formula.")
    if isinstance(value, str):
        return well_formed(unescape(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if not isinstance(value, int | float):
        return str(value)
    # An id typed as 007 is stored as 7, with the format 000.
    if type(value) is int and re.fullmatch("00+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    return value
