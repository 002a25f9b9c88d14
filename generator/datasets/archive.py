"""A study's zip: its files untouched, its figures, and all that a reader needs to recompute them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field, replace
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import quote

import orjson

from generator import __version__
from generator.config.folder import FIGURES
from generator.config.study import Study
from generator.data_classes import immutable
from generator.datasets import layout
from generator.datasets.carried import carried_files
from generator.datasets.deflated import Deflated, deflate, load_deflated
from generator.datasets.licences import licence_url
from generator.datasets.metadata import Description, croissant, datapackage
from generator.datasets.model import ROLES, Dataset, Role, ZipEntry, top_folder, zip_name
from generator.datasets.packer import Packer, open_zip
from generator.digests import file_digest
from generator.evidence.exhibit_workbook import with_workbooks
from generator.figures.difference import compare
from generator.figures.stored import checksum_lines, fingerprint, load
from generator.problems import Problem, ProblemError, Problems
from generator.versions.model import Release

_COLUMNS = layout.VERDICTS + layout.COLUMNS
_RENDERED = (layout.GUIDE, layout.LICENCE, layout.REPLAY, _COLUMNS)
_FIXED = (*_RENDERED, layout.DATAPACKAGE, layout.CROISSANT, layout.SUMS, FIGURES)


@immutable
class Packing:
    """What goes into the zip of one version of a study."""

    study: Study
    release: Release
    publisher: str
    site_url: str
    render: Callable[..., str]
    # What `verdict_files` gave. Nothing for an old version whose figures today's code does not give.
    verdicts: Mapping[str, bytes]
    tables: Mapping[str, str] = field(default_factory=dict)  # the CSVs of the tables that articles show
    cited: Sequence[str] = ()


def write_dataset(target: Path, packing: Packing, problems: Problems) -> Dataset:
    study, release, made = packing.study, packing.release, _made_files(packing)
    generated = {*_FIXED, *made}
    if collisions := list(_collisions(study, generated)):
        raise ProblemError(*collisions)
    unreplayable = _unreplayable(study, release)
    with open_zip(target) as archive:
        packer = Packer(archive, top_folder(study.name, release.version))
        _pack_study(packer, study, problems)
        for name, (role, content) in made.items():
            if isinstance(content, Deflated):
                packer.add_deflated(name, role, content)
            else:
                packer.add(name, role, content)
        about = _describe(packing, packer.entries)
        _pack_guides(packer, about, generated, unreplayable, packing.render)
    order = list(ROLES)
    return Dataset(
        name=zip_name(study.name, release.version),
        sha256=file_digest(target),
        size=target.stat().st_size,
        inventory=tuple(sorted(packer.entries, key=lambda entry: (order.index(entry.role), entry.name))),
        licence=study.licence,
        licence_url=licence_url(study.licence),
        withheld=tuple(about.withheld),
        unreplayable=unreplayable,
    )


def _made_files(packing: Packing) -> dict[str, tuple[Role, bytes | Deflated]]:
    release = packing.release
    made: dict[str, tuple[Role, bytes | Deflated]] = {FIGURES: ("figures", release.figures)}
    made |= {f"{layout.HISTORY}v{n}.json": ("figures", release.history[n]) for n in sorted(release.history)}
    made |= {
        layout.VERDICTS + name: ("verdicts", data if name == layout.WORKBOOK else load_deflated(data))
        for name, data in sorted(packing.verdicts.items())
        if not name.endswith(layout.SCHEMA)
    }
    tables = with_workbooks(sorted(packing.tables.items()))
    return made | {layout.TABLES + name: ("table", data) for name, data in tables}


def _collisions(study: Study, generated: Iterable[str]) -> Iterable[Problem]:
    """Case is ignored, as it is where most readers extract."""
    files = {name.casefold() for name in (*generated, layout.CODE.rstrip("/"))}
    folders = {str(parent) for name in files for parent in PurePosixPath(name).parents}
    for file in study.folder.files.values():
        path = PurePosixPath(file.name.casefold())
        if str(path) in folders or not files.isdisjoint(map(str, (path, *path.parents))):
            message = "the dataset's zip needs this name for itself. Rename the file, or move it to raw/."
            yield Problem(file.relpath, 1, message)


def _pack_study(packer: Packer, study: Study, problems: Problems) -> None:
    for name, file in study.folder.files.items():
        if name not in study.withheld:
            entry = packer.add(name, "evidence" if file.is_evidence else "study", file.path)
            if entry.sha256 != study.digests[name]:
                problems.error(file.relpath, 1, "this file changed while the site was built. Build again.")


def _describe(packing: Packing, entries: list[ZipEntry]) -> Description:
    study, release, files = packing.study, packing.release, packing.study.folder.files
    schemas = {
        f"{layout.VERDICTS}{name.removesuffix(layout.SCHEMA)}.csv": orjson.loads(data)
        for name, data in sorted(packing.verdicts.items())
        if name.endswith(layout.SCHEMA)
    }
    examples = {name: schema.pop("examples") for name, schema in schemas.items()}
    # The withheld file of an old version may be gone.
    withheld = [
        ZipEntry(
            name, files[name].path.stat().st_size if name in files else 0, study.digests[name], "evidence"
        )
        for name in sorted(study.withheld)
    ]
    return Description(
        study=study,
        version=release.version,
        date=next((v.date for v in release.versions if v.number == release.version), study.published),
        fingerprint=fingerprint({entry.name: entry.sha256 for entry in withheld} | study.inputs),
        publisher=packing.publisher,
        url=f"{packing.site_url.rstrip('/')}/donnees/{quote(study.name)}/",
        entries=tuple(entries),
        schemas=schemas,
        examples=examples,
        cited=packing.cited,
        outdated=not packing.verdicts,
        withheld=withheld,
    )


def _pack_guides(
    packer: Packer,
    about: Description,
    generated: Iterable[str],
    unreplayable: tuple[str, ...],
    render: Callable[..., str],
) -> None:
    context = {
        "about": about,
        "study": about.study,
        "archive": zip_name(about.study.name, about.version),
        "licence_url": licence_url(about.study.licence),
        "unreplayable": unreplayable,
        "marbre": __version__,
    }
    for name in _RENDERED:
        text = render(f"zip/{PurePosixPath(name).name}", **context).rstrip("\n") + "\n"
        packer.add(name, "code" if name == layout.REPLAY else "guide", text.encode())
    packer.add(layout.DATAPACKAGE, "guide", datapackage(about, generated))
    packer.add(layout.CROISSANT, "guide", croissant(about))
    for name, file in _carried().items():
        packer.add_deflated(name, "code", file)
    packer.add(layout.SUMS, "guide", checksum_lines({e.name: e.sha256 for e in packer.entries}).encode())


@cache
def _carried() -> dict[str, Deflated]:
    return {name: deflate([data]) for name, data in carried_files().items()}


def _unreplayable(study: Study, release: Release) -> tuple[str, ...]:
    """The measures that a reader cannot get back, found by trying as the reader would."""
    if not study.withheld:
        return ()
    from generator.protocols.compute import compute  # pandas

    published = load(release.figures, f"{study.folder.relpath}/{FIGURES}")
    files = {name: file for name, file in study.folder.files.items() if name not in study.withheld}
    try:
        fresh = compute(replace(study.folder, files=files), Problems(), exhaustive=published.exhaustive)
        difference = compare(published, fresh.figures)
        lost = {cell.measure for cell in difference.cells} | {test.measure for test in difference.comparisons}
    except ProblemError:
        lost = set(published.measures)
    return tuple(dict.fromkeys(m.label for m in published.measures.values() if m.id in lost))
