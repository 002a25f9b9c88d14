"""The only writes of a build: frozen figures and the site, each whole or not at all."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from generator.build.cache import FOLDER, Blobs, DamagedCacheError, Files, remove
from generator.build.snapshot import FOLDERS, Stamp, stamp
from generator.config.folder import FIGURES, disk_name, locate, nfc
from generator.digests import file_digest, in_threads
from generator.problems import Problem, ProblemError

# Either one shows that Marbre wrote a folder, so that a site that lost the other is still replaced.
MARKER = ".marbre-site"
FIGURES_OPENING = b'{"format": 1, "generator": "marbre"'

Survey = dict[str, tuple[Stamp, str]]  # each file of a site, by name, with its SHA-256


def require_replaceable(out: Path, root: Path) -> None:
    """Refuse an output folder whose replacement would destroy something."""
    fault = ""
    if root.is_relative_to(out) or any(out.is_relative_to(root / name) for name in (*FOLDERS, FOLDER)):
        fault = "the site would overwrite the publication's own files"
    elif out.exists() and not out.is_dir():
        fault = "this is a file, not a folder"
    elif os.path.lexists(out / ".git"):
        fault = "this folder is a git work tree, and a build replaces the whole folder"
    elif out.exists() and not _is_ours(out):
        fault = "this folder is not empty and Marbre did not write it"
    if fault:
        relpath = out.relative_to(root).as_posix() if out.is_relative_to(root) else str(out)
        raise ProblemError(Problem(relpath, 1, f"{fault}. Give --out an empty or new folder."))


def survey(out: Path, earlier: Survey | None = None) -> Survey:
    """What the output folder really holds: a damaged file is found by its content.

    A file left untouched since an `earlier` survey of the same build is not read again.
    """
    found, unread = {}, {}

    def visit(folder: str, prefix: str) -> None:
        for entry in os.scandir(folder):
            name = prefix + nfc(entry.name)
            if entry.is_dir(follow_symlinks=False):
                visit(entry.path, f"{name}/")
                continue
            found[name] = (stamp(entry.stat(follow_symlinks=False)), "")
            if earlier and name in earlier and earlier[name][0] == found[name][0]:
                found[name] = earlier[name]
            elif entry.is_file(follow_symlinks=False):
                unread[name] = Path(entry.path)

    if out.is_dir():
        visit(str(out), "")
    digests = in_threads(lambda name: file_digest(unread[name]), {n: found[n][0].size for n in unread})
    return found | {name: (found[name][0], sha) for name, sha in digests.items()}


def publish(
    root: Path, writes: Mapping[str, bytes], out: Path, site: Files, blobs: Blobs, earlier: Survey | None
) -> bool:
    """Write `writes` in order, then swap the site. Says whether the site changed.

    Everything is first written under hidden names, so a full disk stops the build before anything moves.
    """
    staging, retired = (out.with_name(f".{out.name}.marbre-{use}") for use in ("new", "old"))
    waiting = {path: path.with_name(f".{path.name}.marbre-new") for path in (locate(root, n) for n in writes)}
    if retired.is_dir() and not out.exists():
        retired.rename(out)
    try:
        remove(staging)
        remove(retired)
        present = {name: sha for name, (_, sha) in survey(out, earlier).items()}
        changed = present != site
        if changed:
            _stage(staging, site, out, [name for name in site if present.get(name) == site[name]], blobs)
        for temporary, data in zip(waiting.values(), writes.values(), strict=True):
            _write_durably(temporary, data)
        for path, temporary in waiting.items():
            temporary.replace(path)
        if changed:
            _swap(staging, out, retired)
    finally:
        for path in (staging, *waiting.values()):
            remove(path)
    return changed


def _is_ours(out: Path) -> bool:
    names = {path.name for path in out.iterdir()}
    if MARKER in names or names <= {".nojekyll", ".DS_Store"}:
        return True
    with suppress(OSError), (out / FIGURES).open("rb") as figures:
        return figures.read(len(FIGURES_OPENING)) == FIGURES_OPENING
    return False


def _stage(staging: Path, site: Files, out: Path, intact: Iterable[str], blobs: Blobs) -> None:
    if any(part in ("", "..") or "\\" in part or ":" in part for name in site for part in name.split("/")):
        raise DamagedCacheError
    for folder in sorted({name.rpartition("/")[0] for name in site}):
        (staging / disk_name(folder)).mkdir(parents=True, exist_ok=True)
    linked = set()
    for name in intact:
        with suppress(OSError):
            os.link(f"{out}/{disk_name(name)}", f"{staging}/{disk_name(name)}")
            linked.add(name)

    def copy(name: str) -> None:
        shutil.copyfile(blobs.checked_path(site[name]), staging / disk_name(name))

    in_threads(copy, {name: blobs.size(sha) for name, sha in site.items() if name not in linked})


def _write_durably(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _swap(staging: Path, out: Path, retired: Path) -> None:
    if not out.exists():
        staging.rename(out)
    elif not _exchange(staging, out):
        # Between these two renames the site waits under its retired name, where the next build finds it.
        out.rename(retired)
        staging.rename(out)
        remove(retired)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system can."""
    if sys.platform not in ("linux", "darwin"):
        return False
    libc, current_folder, swap = ctypes.CDLL(None), -100, 2
    one, other = os.fsencode(first), os.fsencode(second)
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(current_folder, one, current_folder, other, swap) == 0)
    return hasattr(libc, "renamex_np") and libc.renamex_np(one, other, swap) == 0
