"""Writes .xlsx workbooks whose bytes repeat, and in which text is never a formula.

openpyxl stamps the time on its files, and takes a hundred times longer.
"""

import io
import math
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence

from generator.data_classes import immutable
from generator.evidence.safe_csv import looks_like_formula

ROW_START, ROW_END = "<row>", "</row>"
_EMPTY = "<c/>"
_LONGEST = 16_000  # a cell holds 32,767 UTF-16 units
# What XML cannot hold, and text that looks like the way in which workbooks escape it.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_BOLD, _TEXT, _PERCENT, _WRAPPED = 1, 2, 3, 4  # places among the cellXfs below
_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="5">'
    '<xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/><xf xfId="0" quotePrefix="1"/>'
    '<xf xfId="0" numFmtId="10" applyNumberFormat="1"/>'
    '<xf xfId="0" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)


class Share(float):
    """A number to show as a percentage."""


class Paragraph(str):
    """Text to wrap in its cell."""


class Cells:
    """The XML of one workbook's cells. A plain text is stored once, in a table to which cells refer."""

    def __init__(self) -> None:
        self._shared: list[str] = []
        self._texts = {"": _EMPTY}

    def of(self, value: object) -> str:
        if type(value) is not str:
            return _cell(value)
        if (written := self._texts.get(value)) is None:
            if _is_plain(value):
                written = f'<c t="s"><v>{len(self._shared)}</v></c>'
                self._shared.append(value)
            else:
                written = _cell(value)
            self._texts[value] = written
        return written

    def of_integers(self, values: Iterable[int | None]) -> list[str]:
        return [_EMPTY if value is None else f"<c><v>{value}</v></c>" for value in values]

    def table(self) -> Iterator[str]:
        """To be read after the last cell is written."""
        yield f"<sst {_MAIN}>"
        if self._shared:
            texts = _markup("\x00".join(self._shared)).replace("\x00", "</t></si><si><t>")
            yield f"<si><t>{texts}</t></si>"
        yield "</sst>"


@immutable
class Sheet:
    name: str  # as `sheet_name` gives it
    widths: Sequence[tuple[str, int]]  # each column's heading, and its width in characters
    size: int
    rows: Callable[[Cells], Iterable[str]]  # their XML, in any number of pieces

    @classmethod
    def of(cls, name: str, widths: Sequence[tuple[str, int]], rows: Sequence[Iterable[object]]) -> "Sheet":
        def written(cells: Cells) -> Iterator[str]:
            yield "".join([ROW_START + "".join(map(cells.of, row)) + ROW_END for row in rows])

        return cls(name, widths, len(rows), written)


def sheet_name(title: str, taken: Iterable[str]) -> str:
    """Within what Excel allows, and unlike those `taken`."""
    base = re.sub(r"[^\w ’,-]+", " ", title.replace("'", "’")).strip()[:27].strip() or "Verdicts"
    folded = {name.casefold() for name in taken} | {"history", "historique"}
    names = (base if number == 1 else f"{base} {number}" for number in range(1, len(folded) + 2))
    return next(name for name in names if name.casefold() not in folded)


def _is_plain(text: str) -> bool:
    """Whether it needs no style and no care. openpyxl drops "x005F_" from a shared text."""
    if len(text) > _LONGEST or text != text.strip() or "x005F_" in text:
        return False
    return not looks_like_formula(text) and not _UNSAFE.search(text)


def _cell(value: object, style: int = 0) -> str:
    """True and false are 1 and 0, which a spreadsheet can add up."""
    if value is None or value == "":
        return _EMPTY
    if isinstance(value, Share):
        return f'<c s="{_PERCENT}"><v>{float(value)!r}</v></c>'
    if isinstance(value, (int, float)) and math.isfinite(value):
        return f"<c><v>{value + 0!r}</v></c>"
    text = str(value) if len(str(value)) <= _LONGEST else f"{str(value)[:_LONGEST]} […]"
    style = style or (_WRAPPED if isinstance(value, Paragraph) else _TEXT if looks_like_formula(text) else 0)
    written = _UNSAFE.sub(_escaped, _markup(text))
    styled, spaced = f' s="{style}"' if style else "", ' xml:space="preserve"' if text != text.strip() else ""
    return f'<c t="inlineStr"{styled}><is><t{spaced}>{written}</t></is></c>'


def workbook_bytes(sheets: Sequence[Sheet]) -> bytes:
    files = {f"worksheets/sheet{number}.xml": sheet for number, sheet in enumerate(sheets, 1)}
    kinds = {
        **dict.fromkeys(files, "worksheet"),
        "styles.xml": "styles",
        "sharedStrings.xml": "sharedStrings",
    }
    cells = Cells()
    types = "".join(
        f'<Override PartName="/xl/{name}" ContentType="{_TYPE}.{kind}+xml"/>'
        for name, kind in {"workbook.xml": "sheet.main", **kinds}.items()
    )
    listed = "".join(
        f'<sheet name="{_markup(sheet.name)}" sheetId="{number}" r:id="rId{number}"/>'
        for number, sheet in enumerate(sheets, 1)
    )
    parts = {
        "[Content_Types].xml": [
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
            f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{types}</Types>'
        ],
        "_rels/.rels": [_relations({"xl/workbook.xml": "officeDocument"})],
        "xl/workbook.xml": [f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>'],
        "xl/_rels/workbook.xml.rels": [_relations(kinds)],
        "xl/styles.xml": [_STYLES],
        **{f"xl/{name}": _worksheet(sheet, cells) for name, sheet in files.items()},
        "xl/sharedStrings.xml": cells.table(),
    }
    with zipfile.ZipFile(written := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in parts.items():
            # A member opened by name is dated 1980-01-01.
            with archive.open(name, "w") as member:
                member.write(_XML.encode())
                member.writelines(piece.encode() for piece in pieces)
            archive.getinfo(name).create_system = 0
    return written.getvalue()


def _worksheet(sheet: Sheet, cells: Cells) -> Iterable[str]:
    """Its headings stay in view, and can filter."""
    area = f"A1:{_letters(len(sheet.widths))}{sheet.size + 1}"
    columns = "".join(
        f'<col min="{number}" max="{number}" width="{width}" customWidth="1"/>'
        for number, (_, width) in enumerate(sheet.widths, 1)
    )
    yield (
        f'<worksheet {_MAIN}><dimension ref="{area}"/><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        f"<cols>{columns}</cols><sheetData>"
    )
    yield ROW_START + "".join(_cell(heading, _BOLD) for heading, _ in sheet.widths) + ROW_END
    yield from sheet.rows(cells)
    filters = f'<autoFilter ref="{area}"/>' if len(sheet.widths) > 1 else ""
    yield f"</sheetData>{filters}</worksheet>"


def _relations(targets: dict[str, str]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for number, (target, kind) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


def _letters(number: int) -> str:
    """1 is A, 27 is AA."""
    return _letters((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


def _markup(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _escaped(match: re.Match[str]) -> str:
    return "\ufffd" if "\ud800" <= match[0] <= "\udfff" else f"_x{ord(match[0]):04X}_"
