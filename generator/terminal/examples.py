"""Real rows for each kind of error."""

from collections.abc import Iterator, Mapping

import numpy as np

from generator.answers.calls import USAGE
from generator.config.folder import StudyFolder
from generator.data_classes import immutable
from generator.measures.declare import Verdicts
from generator.measures.table import Table
from generator.readers.values import as_text


@immutable
class Examples:
    table: str
    flag: str
    kind: str  # in French
    total: int
    rows: list[dict[str, str]]


def error_examples(tables: Mapping[str, Verdicts], limit: int, folder: StudyFolder) -> Iterator[Examples]:
    """Rows are taken at even steps through the table, so that they are not all one model's."""
    for verdicts in tables.values():
        table, frame = Table(verdicts), verdicts.frame
        real = ~table.flags("extra") if "extra" in frame else table.flags(None)
        wanted = ("model", *table.run_dimensions, verdicts.unit, "gold", "answer", *verdicts.headings, "raw")
        columns = [name for name in dict.fromkeys(wanted) if name in frame and name not in USAGE]
        for flag, kind in verdicts.errors.items():
            flagged = np.flatnonzero(table.flags(flag) & real)
            steps = np.linspace(0, len(flagged) - 1, min(limit, len(flagged))).round().astype(int)
            picked = frame.take(flagged[steps]).astype(object)
            rows = []
            for record in picked.where(picked.notna(), None).to_dict("records"):
                file = folder.files.get(str(record.get("file")))
                place = {"place": f"{file.relpath}:{as_text(record.get('line')) or 1}"} if file else {}
                texts = {n: record[n] if isinstance(record[n], str) else as_text(record[n]) for n in columns}
                rows.append(place | texts)
            yield Examples(verdicts.name, flag, kind, len(flagged), rows)
