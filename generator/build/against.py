"""`build --against`: compares the site just made with the one that readers see now."""

from pathlib import Path

from generator.build.cache import Blobs, Files
from generator.problems import Problems


def compare_with_live(path: Path, site: Files, blobs: Blobs, problems: Problems) -> None:
    # Imported late: a build in which nothing has changed needs none of it.
    from generator.versions.register import REGISTER, parse_register, read_register
    from generator.versions.silent_changes import silent_changes

    built = parse_register(blobs.read(site[REGISTER]), REGISTER)
    problems.extend(silent_changes(read_register(path, problems), built))
