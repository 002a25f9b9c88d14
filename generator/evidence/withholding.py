"""Keeps the text of withheld files out of verdicts.

Withheld text cannot be recognised once a kind has transformed it. So, in a study that withholds a file, every
value is masked unless chiffres.json, a published file, the code or the row's own published answer holds it.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from generator.config.source import Source
from generator.config.study import Study
from generator.evidence.columns import Column, coded, column, uses
from generator.figures.model import Figures
from generator.measures.declare import Verdicts
from generator.problems import ProblemError, Problems
from generator.readers.rows import read_rows
from generator.readers.values import as_text

if TYPE_CHECKING:
    from generator.protocols.compute import Computed

Published = tuple[Verdicts, list[Column]]

MASK = "[non diffusé]"
_PLACES = ("file", "line")


def published_tables(computed: "Computed", study: Study) -> list[Published]:
    figures = computed.figures
    return [
        (_cited(table, figures, study), _columns(table, figures, study)) for table in computed.tables.values()
    ]


def _cited(verdicts: Verdicts, figures: Figures, study: Study) -> Verdicts:
    """A cited row is verbatim, so it is masked when its own file is not published. Its place is kept."""
    if not study.withheld:
        return verdicts
    published, known = study.folder.files.keys() - study.withheld, set(_in_figures(figures))
    citations = []
    for citation in verdicts.citations:
        rows, kept = citation.rows, citation.rows["file"].isin(published)
        rows = rows.assign(text=rows["text"].astype(object).where(kept, MASK))
        if "about" in rows.columns:
            rows = rows.assign(
                about=rows["about"].astype(object).where(kept | rows["about"].isin(known), MASK)
            )
        citations.append(replace(citation, rows=rows))
    return replace(verdicts, citations=citations)


def _columns(verdicts: Verdicts, figures: Figures, study: Study) -> list[Column]:
    columns = [column(name, verdicts.frame[name]) for name in verdicts.frame.columns]
    if not study.withheld:
        return columns
    needs = uses(verdicts, figures)
    kept = needs.summed | set(_PLACES)
    texts = {c.name: _texts(c) for c in columns if c.type != "boolean" and c.name not in kept}
    unknown = {text for values in texts.values() for text in values} - {""}
    unknown.difference_update(
        _in_figures(figures), study.folder.files, _leaves(study.settings), _in_code(study)
    )
    unknown.difference_update(_in_published_files(study) if unknown else ())
    answers = _published_answers(columns, len(verdicts.frame), study)

    def masked(found: Column) -> Column:
        # An answer from a withheld file is masked even when a published file holds the same text.
        always = found.name == "raw" and "file" in verdicts.frame.columns
        hidden = [
            (answer is None) if always else text in unknown and text not in (answer or "")
            for text, answer in zip(texts[found.name], answers, strict=True)
        ]
        return _mask(found, hidden, numbered=found.name in needs.joined) if any(hidden) else found

    return [masked(found) if found.name in texts else found for found in columns]


def _mask(found: Column, hidden: Sequence[bool], *, numbered: bool) -> Column:
    """`numbered` gives each hidden value its own mask in every row, so that joins still work."""
    values = [value if isinstance(value, str | None) else as_text(value) for value in found.rows()]
    if not numbered:
        masked = (MASK if hide and value else value for value, hide in zip(values, hidden, strict=True))
        return coded(found.name, list(masked))
    secret = dict.fromkeys(value for value, hide in zip(values, hidden, strict=True) if hide and value)
    masks = {value: f"{MASK[:-1]} {number}]" for number, value in enumerate(secret, 1)}
    return coded(found.name, [value and masks.get(value, value) for value in values])


def _texts(found: Column) -> list[str]:
    return list(map(as_text, found.rows()))


def _published_answers(columns: Sequence[Column], size: int, study: Study) -> list[str | None]:
    """Each row's raw answer, or None unless it comes from a file that is published."""
    named = {found.name: found for found in columns}
    if "file" not in named:
        return [None] * size
    published = study.folder.files.keys() - study.withheld
    answers = _texts(named["raw"]) if "raw" in named else [""] * size
    files = named["file"].rows()
    return [answer if file in published else None for file, answer in zip(files, answers, strict=True)]


def _in_figures(figures: Figures) -> Iterator[str]:
    for disclosure in figures.disclosures:
        yield from map(as_text, disclosure.facts.get("reasons", ()))
    for measure in figures.measures.values():
        for values in measure.dimensions.values():
            yield from map(as_text, values)


def _in_code(study: Study) -> Iterator[str]:
    """The analysis's own words, such as the reason why an answer is unreadable."""
    yield from _in_engine()
    for name, file in study.folder.files.items():
        if name.endswith(".py"):
            yield from _quoted(file.path)


@cache
def _in_engine() -> frozenset[str]:
    package, stages = Path(__file__).parent.parent, ("config", "readers", "measures", "answers", "protocols")
    paths = (path for stage in stages for path in package.glob(f"{stage}/**/*.py"))
    return frozenset(text for path in paths for text in _quoted(path))


def _quoted(script: Path) -> list[str]:
    return re.findall(r'(?<=")[^"\n]+(?=")', script.read_text(encoding="utf-8", errors="replace"))


def _in_published_files(study: Study) -> Iterator[str]:
    """Every value of the published files. Those that need settings to be read are skipped."""
    for file in study.folder.evidence:
        if file.name not in study.withheld:
            alone = replace(study.folder, files={file.name: file})
            with suppress(ProblemError):
                for row in read_rows(alone, Source.model_validate("**"), Problems()):
                    yield from _leaves(row.data)


def _leaves(value: Any) -> Iterator[str]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict | list):
            waiting.extend(value.values() if isinstance(value, dict) else value)
        else:
            yield as_text(value)
