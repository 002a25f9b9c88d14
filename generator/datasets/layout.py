"""The names that a zip keeps for itself, and the two lists that describe it."""

import re
from collections.abc import Mapping, Sequence

import orjson

from generator.data_classes import immutable

SUMS = "SHA256SUMS"
REPLAY = "rejouer.py"
GUIDE = "LISEZMOI.md"
LICENCE = "LICENCE.md"
DATAPACKAGE = "datapackage.json"
CROISSANT = "croissant.json"
CODE = "code/generator/"
HISTORY = "history/"
VERDICTS = "verdicts/"
TABLES = "tableaux/"
# In verdicts/. A table's Table Schema only passes through there, on its way to datapackage.json.
WORKBOOK = "classeur.xlsx"
COLUMNS = "COLONNES.md"
SCHEMA = ".schema.json"
TYPED = ".croissant.json"

_SUM = re.compile(r"([0-9a-fA-F]{64}) [ *](?:\./)?(.+?)\r?")


@immutable
class Contents:
    """The `marbre` member of datapackage.json: what tells the study's files from the zip's own."""

    generated: frozenset[str]
    withheld: Mapping[str, str]  # file to SHA-256
    cited: Sequence[str]  # the ids of the figures that articles show, those of their sentences first

    def is_generated(self, name: str) -> bool:
        return name in self.generated or name.startswith(CODE)


def read_contents(datapackage: bytes) -> Contents:
    """Raises ValueError if the file is damaged."""
    try:
        stored = orjson.loads(datapackage)["marbre"]
        return Contents(frozenset(stored["generated"]), dict(stored["withheld"]), stored.get("cited", ()))
    except (KeyError, TypeError) as error:
        raise ValueError("its `marbre` member is missing or incomplete") from error


def read_sums(data: bytes) -> tuple[dict[str, str], list[int]]:
    """The SHA-256 of each file listed, and the lines that are not checksums or that list a file again."""
    sums: dict[str, str] = {}
    faulty = []
    for number, line in enumerate(data.decode("utf-8", "replace").split("\n"), 1):
        match = _SUM.fullmatch(line)
        if match and match[2] not in sums:
            sums[match[2]] = match[1].lower()
        elif line.strip():
            faulty.append(number)
    return sums, faulty
