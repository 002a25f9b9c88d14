"""The faults that a revision of the methods mended, and which of them may have moved a study's figures."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
import yaml

from generator.config.study import Study
from generator.figures.difference import Difference

Moved = Literal["values", "intervals", "tests", "disclosures"]
_UNCERTAINTY = {"interval", "stderr", "interval_method"}


class MendedFault(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of mended/*.yaml. Ledgers store its id, so an entry is never renamed or deleted."""

    revision: int
    editor: str  # English: what was wrong
    notice: str  # French: the same, for readers
    # Each list that is given must have a member that fits the study.
    kinds: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # patterns for an evidence file's path, in lower case: "*.csv*"
    keys: tuple[str, ...] = ()  # keys of study.yaml, at any depth
    measures: tuple[str, ...] = ()  # patterns for the id of a measure that moved
    moves: tuple[Moved, ...] = ("values",)

    def may_explain(self, study: Study, difference: Difference) -> bool:
        moves = [(measure, what) for measure, what in _moves(difference) if what in self.moves]
        conditions = (
            (self.kinds, [study.kind]),
            (self.files, [name.lower() for name in study.inputs]),
            (self.keys, list(_keys(study.settings))),
            (self.measures or ("*",), [measure for measure, _ in moves]),
        )
        return difference.before.methods < self.revision <= difference.after.methods and all(
            any(fnmatchcase(name, pattern) for name in names for pattern in patterns)
            for patterns, names in conditions
            if patterns
        )


@cache
def mended_faults() -> dict[str, MendedFault]:
    files = sorted(Path(__file__).with_name("mended").glob("*.yaml"))
    listed = (yaml.safe_load(file.read_text(encoding="utf-8")) or {} for file in files)
    return msgspec.convert({k: v for entries in listed for k, v in entries.items()}, dict[str, MendedFault])


def faults_behind(study: Study, difference: Difference) -> dict[str, MendedFault]:
    """The mended faults that may be why these figures moved, by id."""
    if not difference.methods_changed:
        return {}
    return {name: fault for name, fault in mended_faults().items() if fault.may_explain(study, difference)}


def _moves(difference: Difference) -> Iterator[tuple[str, Moved]]:
    """What moved in each measure. An interval or a test that only follows its value does not count."""
    revalued = {c.measure for c in difference.cells if not c.fields or set(c.fields) - _UNCERTAINTY}
    yield from ((measure, "values") for measure in revalued)
    yield from ((measure, "intervals") for measure in {c.measure for c in difference.cells} - revalued)
    yield from ((measure, "tests") for measure in {c.measure for c in difference.comparisons} - revalued)
    if difference.disclosures_added or difference.disclosures_removed:
        yield "", "disclosures"


def _keys(settings: object) -> Iterator[str]:
    if isinstance(settings, Mapping):
        yield from settings
        settings = list(settings.values())
    for inner in settings if isinstance(settings, list) else ():
        yield from _keys(inner)
