"""Checks a zip against its own checksums. Nothing in it is run or extracted."""

import hashlib
import lzma
import stat
import zipfile
import zlib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from generator import limits
from generator.config.folder import FIGURES, StudyFile, nfc
from generator.data_classes import immutable
from generator.datasets import layout
from generator.digests import file_digest
from generator.figures.model import Figures
from generator.figures.stored import fingerprint, load
from generator.problems import Problem, ProblemError, Problems

_MOST_FILES = 1_000_000
_LONGEST_LIST = 256 * limits.MEGABYTE  # SHA256SUMS, chiffres.json and datapackage.json are read whole
# Deflate cannot exceed this, so only members that overlap or use another method do.
_MOST_EXPANSION = 1032
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)
_AGAIN = "Download the zip again."


@immutable
class Verified:
    study: str
    version: int
    files: int
    sha256: str
    fingerprint: str
    withheld: tuple[str, ...]
    checksum_file: bool  # whether a .sha256 lay beside the zip


def verify(path: Path, problems: Problems) -> Verified:
    """Raises ProblemError unless every check passes."""
    relpath = str(path)
    digest = file_digest(path)
    checksum_file = _check_download(path, digest, problems)
    try:
        archive = zipfile.ZipFile(path)
    except _DAMAGE:
        raise ProblemError(Problem(relpath, 1, f"this is not a zip, or it is cut off. {_AGAIN}")) from None
    with archive:
        members = _members(archive, path)
        digests = {
            name: _digest(archive, member, f"{relpath}/{name}", problems) for name, member in members.items()
        }
        read = {n: archive.read(members[n]) for n in (layout.SUMS, FIGURES, layout.DATAPACKAGE) if digests[n]}
    if layout.SUMS in read:
        _check_sums(read[layout.SUMS], digests, relpath, problems)
    problems.stop_if_failed()
    figures = load(read[FIGURES], f"{relpath}/{FIGURES}")
    try:
        contents = layout.read_contents(read[layout.DATAPACKAGE])
    except ValueError as error:
        message = f"this file is damaged: {error}. {_AGAIN}"
        raise ProblemError(Problem(f"{relpath}/{layout.DATAPACKAGE}", 1, message)) from None
    _check_fingerprint(figures, contents, digests, relpath, problems)
    problems.stop_if_failed()
    absent = tuple(name for name in figures.inputs if name not in digests)
    return Verified(
        figures.study, figures.version, len(members), digest, figures.fingerprint, absent, checksum_file
    )


def _check_download(path: Path, digest: str, problems: Problems) -> bool:
    beside = path.with_name(f"{path.name}.sha256")
    if not beside.is_file():
        return False
    with beside.open("rb") as file:
        stated, _ = layout.read_sums(file.read(limits.MEGABYTE))
    if not stated:
        problems.error(str(beside), 1, "this file holds no checksum. Download it again, or remove it.")
    elif digest not in stated.values():
        problems.error(str(beside), 1, f"the zip's SHA-256 is {digest}, not the one in this file. {_AGAIN}")
    return True


def _members(archive: zipfile.ZipFile, path: Path) -> dict[str, zipfile.ZipInfo]:
    """The files by their name under the top folder."""
    listed = [member for member in archive.infolist() if not member.filename.endswith("/")]
    members = {nfc(member.filename).partition("/")[2]: member for member in listed}
    if fault := _fault_in_shape(listed, path.stat().st_size) or _fault_in_lists(members):
        raise ProblemError(Problem(str(path), 1, f"{fault}. Do not extract it; download the dataset again."))
    return members


def _fault_in_shape(members: list[zipfile.ZipInfo], size: int) -> str:
    total = sum(member.file_size for member in members)
    if len(members) > _MOST_FILES or total > _MOST_EXPANSION * size:
        return f"this zip claims {len(members):,} files and {limits.megabytes(total)}, too much for its size"
    for member in members:
        parts = member.filename.split("/")
        if {"", ".", ".."} & set(parts) or "\\" in member.orig_filename or ":" in parts[0]:
            return f"{member.filename!r} leads outside the zip's folder"
        if stat.S_ISLNK(member.external_attr >> 16):
            return f"{member.filename!r} is a link, which no dataset holds"
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or member.flag_bits & 1:
            return f"{member.filename!r} is encrypted, or compressed as no dataset is"
    if repeated := [name for name, n in Counter(nfc(m.filename) for m in members).items() if n > 1]:
        return f"this zip holds {repeated[0]!r} twice"
    if len({member.filename.partition("/")[0] for member in members}) > 1:
        return "a dataset has all its files under one top folder, and this zip has not"
    return ""


def _fault_in_lists(members: Mapping[str, zipfile.ZipInfo]) -> str:
    for name in (layout.SUMS, FIGURES, layout.DATAPACKAGE):
        if name not in members:
            return f"this zip has no {name} in its top folder, so it is not a whole dataset"
        if members[name].file_size > _LONGEST_LIST:
            return f"its {name} is over the limit of {limits.megabytes(_LONGEST_LIST)}"
    return ""


def _digest(archive: zipfile.ZipFile, member: zipfile.ZipInfo, relpath: str, problems: Problems) -> str:
    """Empty for a member that cannot be read."""
    try:
        with archive.open(member) as stream:
            return hashlib.file_digest(cast(zipfile.ZipExtFile, stream), "sha256").hexdigest()
    except _DAMAGE:
        problems.error(relpath, 1, f"this file is damaged and cannot be read. {_AGAIN}")
        return ""


def _check_sums(data: bytes, digests: Mapping[str, str], relpath: str, problems: Problems) -> None:
    sums, faulty = layout.read_sums(data)
    for line in faulty[:5]:
        problems.error(
            f"{relpath}/{layout.SUMS}", line, f"this is not the checksum of one more file. {_AGAIN}"
        )
    _compare(sums, {n: d for n, d in digests.items() if n != layout.SUMS}, layout.SUMS, relpath, problems)


def _check_fingerprint(
    figures: Figures, contents: layout.Contents, digests: Mapping[str, str], relpath: str, problems: Problems
) -> None:
    """It catches evidence that was changed together with SHA256SUMS."""
    own = (name for name in digests if not contents.is_generated(name))
    evidence = {name: digests[name] for name in own if StudyFile(name, Path(name), name).is_evidence}
    _compare(figures.inputs, {**contents.withheld, **evidence}, FIGURES, relpath, problems)
    if fingerprint(figures.inputs) != figures.fingerprint:
        problems.error(
            f"{relpath}/{FIGURES}", 1, f"its fingerprint is not that of the files it lists. {_AGAIN}"
        )


def _compare(
    listed: Mapping[str, str], found: Mapping[str, str], source: str, relpath: str, problems: Problems
) -> None:
    for name in sorted({*listed, *found}):
        if name not in found:
            problems.error(
                f"{relpath}/{name}", 1, f"this file is listed in {source} but is missing. {_AGAIN}"
            )
        elif name not in listed:
            problems.error(f"{relpath}/{name}", 1, f"this file is not listed in {source}. {_AGAIN}")
        elif found[name] and found[name] != listed[name]:
            problems.error(
                f"{relpath}/{name}", 1, f"this file does not match its SHA-256 in {source}. {_AGAIN}"
            )
