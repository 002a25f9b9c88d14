"""Reads content/corrections/."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from generator.config.documents import split_front_matter
from generator.config.folder import walk
from generator.config.study import Study
from generator.decoding import decode
from generator.problems import Problems
from generator.versions.ledger import digest
from generator.versions.model import FOLDER, Correction

_SIDE_FILES = (".review.yaml",)  # the answers to `marbre review`


def read_corrections(root: Path, problems: Problems) -> tuple[Correction, ...]:
    """Those that could be read, oldest first."""
    found = []
    for name, path in walk(root / FOLDER, root, problems):
        relpath = f"{FOLDER}/{name}"
        if name.startswith("README") or name.endswith(_SIDE_FILES):
            continue
        if "/" in name or not name.endswith(".md"):
            problems.warning(relpath, 1, f"this file is ignored. A correction is {FOLDER}/<date>-<slug>.md.")
        elif correction := parse_correction(name.removesuffix(".md"), path.read_bytes(), problems):
            found.append(correction)
    return tuple(sorted(found, key=lambda correction: (correction.date, correction.name)))


def parse_correction(name: str, data: bytes, problems: Problems) -> Correction | None:
    from generator.corrections.front_matter import FrontMatter  # pydantic, which is slow to import

    relpath = f"{FOLDER}/{name}.md"
    text = decode(data, relpath, problems)
    parts = split_front_matter(text, relpath, problems)
    front = parts and parts[0].validate(FrontMatter, problems)
    if not parts or not front:
        return None
    document, body, first_line = parts
    faults = [(document.line(key), message) for key, message in front.faults()]
    if not body.strip():
        faults.append((first_line, "the notice is empty. Tell readers, in French, what changed and why."))
    for line, message in faults:
        problems.error(relpath, line, message)
    if faults:
        return None
    return Correction(
        name=name,
        relpath=relpath,
        date=front.date,
        kind=front.kind,
        studies=tuple(dict.fromkeys(front.study or ())),
        article=front.article.removesuffix(".md") if front.article else None,
        withdrawn=front.withdrawn,
        credit=front.credit or "",
        body=body.strip(),
        digest=digest(text.encode()),  # of the text, so that Git on Windows does not make it another
        lines={key: document.line(key) for key in document.data},
        wording=front.wording,
        withhold_earlier=front.withhold_earlier,
        figure=front.figure,
        report=front.report,
    )


def withdrawn_studies(corrections: Iterable[Correction]) -> set[str]:
    return {study for correction in corrections if correction.withdrawn for study in correction.studies}


def withhold_withdrawn(studies: Mapping[str, Study], corrections: Iterable[Correction]) -> dict[str, Study]:
    """A study that uses a withdrawn one keeps its figures, but no longer publishes that one's files."""
    folders = tuple(f"data/{name}/" for name in withdrawn_studies(corrections))

    def borrowed(study: Study) -> set[str]:
        files = (
            file for file in study.folder.evidence if not file.relpath.startswith(f"{study.folder.relpath}/")
        )
        return {file.name for file in files if file.relpath.startswith(folders)}

    return {
        name: replace(study, withheld=study.withheld | borrowed(study)) for name, study in studies.items()
    }
