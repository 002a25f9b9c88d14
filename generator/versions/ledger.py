"""data/versions.json: the record of every frozen version and of every applied correction."""

import codecs
from collections.abc import Mapping
from dataclasses import field, replace
from hashlib import sha256
from pathlib import Path
from typing import Any

import orjson

from generator.data_classes import immutable
from generator.figures.difference import (
    FROZEN_SETTINGS,
    Scope,
    disclosure_key,
    oriented_tests,
    restrict,
    scope_of,
)
from generator.figures.model import FORMAT, Cell, Comparison, Figures, key_of
from generator.problems import Problem, ProblemError

LEDGER = "data/versions.json"

# Stored digests rest on these, in this order. A new field may join only where it is not at its default.
_CELL_FIELDS = (
    *("value", "numerator", "denominator", "interval", "stderr"),
    *("set_aside", "ranked", "comparable", "by_construction", "infinite"),
)
_TEST_FIELDS = ("versus", "difference", "units", "p", "p_holm", "detectable")
# Left out when empty, so that the lines of an earlier ledger stay as they are.
_OPTIONAL = ("mended",)

Digests = Mapping[str, str]  # corrections, by name, to their SHA-256


@immutable
class LedgerEntry:
    """One frozen version of a study."""

    version: int
    fingerprint: str
    figures: str  # the SHA-256 of its chiffres.json, which a free change rewrites
    values: str  # the SHA-256 of what is frozen in that file
    corrections: Digests  # those that allowed this version
    methods: int  # the revision of the methods when it was frozen
    measures: Scope  # its measures and breakdowns when it was frozen
    added: Scope = field(default_factory=dict)  # those added since
    mended: tuple[str, ...] = ()  # the faults of earlier methods that may be why its figures moved

    @property
    def scope(self) -> Scope:
        names = {**self.measures, **self.added}
        return {name: (*self.measures.get(name, ()), *self.added.get(name, ())) for name in names}

    def refreshed(self, figures: Figures, data: bytes) -> "LedgerEntry":
        """This version after a free change."""
        added = {
            name: tuple(breakdown for breakdown in breakdowns if breakdown not in self.measures.get(name, ()))
            for name, breakdowns in scope_of(figures).items()
            if breakdowns != self.measures.get(name)
        }
        return replace(self, figures=digest(data), values=values_digest(figures), added=added)

    def kept_by(self, figures: Figures) -> bool:
        """Whether these figures hold all that this version froze, unchanged."""
        return values_digest(restrict(figures, self.scope)) == self.values


@immutable
class Ledger:
    studies: Mapping[str, tuple[LedgerEntry, ...]] = field(default_factory=dict)
    withdrawals: Mapping[str, Digests] = field(default_factory=dict)  # by study
    wording: Digests = field(default_factory=dict)  # the other corrections that made no version
    order: tuple[str, ...] = ()  # corrections as builds applied them; the first release did not list its own
    withheld: Mapping[str, int] = field(default_factory=dict)  # by study, the last version not to serve

    @property
    def applied(self) -> dict[str, str]:
        versions = (entry.corrections for entries in self.studies.values() for entry in entries)
        groups = (*versions, *self.withdrawals.values(), self.wording)
        return {name: checksum for group in groups for name, checksum in group.items()}


def new_entry(version: int, figures: Figures, data: bytes, corrections: Digests) -> LedgerEntry:
    hashes = digest(data), values_digest(figures)
    return LedgerEntry(version, figures.fingerprint, *hashes, corrections, figures.methods, scope_of(figures))


def corrections_of(entries: tuple[LedgerEntry, ...]) -> tuple[str, ...]:
    """What the last of these versions lists under `corrections` in its chiffres.json."""
    return tuple(name for entry in entries for name in sorted(entry.corrections))


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def as_written(data: bytes) -> bytes:
    """A text file without what Git or an editor on Windows adds to it."""
    data = data.removeprefix(codecs.BOM_UTF8)
    # Looking for one byte is far quicker than for two, and every build reads all the figures.
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def values_digest(figures: Figures) -> str:
    """Covers what is frozen, whatever its order and labels."""
    lines = [_canonical([figures.inputs, sorted(figures.models)]), *map(disclosure_key, figures.disclosures)]
    for name, measure in figures.measures.items():
        lines.append(_canonical([name, *(getattr(measure, setting) for setting in FROZEN_SETTINGS)]))
        lines += (_record(name, cell, _CELL_FIELDS) for cell in measure.cells)
        lines += (_record(name, test, _TEST_FIELDS) for test in oriented_tests(measure))
    return digest(b"\n".join(sorted(lines)))


def _record(measure: str, record: Cell | Comparison, fields: tuple[str, ...]) -> bytes:
    values = {name: getattr(record, name) for name in fields}
    if isinstance(record, Comparison) and record.p_planned is not None:
        values["p_planned"] = record.p_planned
    # Copied, since orjson's result keeps a buffer of several kilobytes, and there is one for each cell.
    return bytes(memoryview(orjson.dumps([measure, {"at": dict(key_of(record.at)), **values}])))


def read_ledger(root: Path) -> Ledger:
    try:
        stored = orjson.loads(as_written((root / LEDGER).read_bytes()))
        if stored["format"] > FORMAT:
            message = f"format {stored['format']} comes from a later Marbre. Upgrade Marbre to read it."
            raise ProblemError(Problem(LEDGER, 1, message))
        return Ledger(
            {name: _load_entries(entries) for name, entries in stored["studies"].items()},
            {name: _load_digests(digests) for name, digests in stored["withdrawals"].items()},
            _load_digests(stored["wording"]),
            tuple(map(str, stored.get("order", ()))),
            {name: int(version) for name, version in stored.get("withheld", {}).items()},
        )
    except FileNotFoundError:
        return Ledger()
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        message = (
            f"the ledger is damaged ({cause}). Only builds write it: restore it with `git restore {LEDGER}`."
            " After a merge conflict, take the main branch's ledger, chiffres.json and history, then build."
        )
        raise ProblemError(Problem(LEDGER, getattr(error, "lineno", 1), message)) from None


def dump_ledger(ledger: Ledger) -> bytes:
    """One version a line, so that a git diff shows what a build froze."""
    studies = {name: _block("[]", list(map(_dump_entry, found)), 2) for name, found in ledger.studies.items()}
    sections = {
        "studies": studies,
        "withdrawals": {name: _canonical(digests) for name, digests in ledger.withdrawals.items()},
        "wording": {name: orjson.dumps(checksum) for name, checksum in ledger.wording.items()},
    }
    blocks = {name: _block("{}", _members(members), 1) for name, members in sections.items()}
    if ledger.order:
        blocks["order"] = _block("[]", list(map(orjson.dumps, ledger.order)), 1)
    if ledger.withheld:
        blocks["withheld"] = _canonical(ledger.withheld)
    return _block("{}", _members({"format": orjson.dumps(FORMAT), **blocks}), 0) + b"\n"


def _dump_entry(entry: LedgerEntry) -> bytes:
    record = {key: value for key, value in vars(entry).items() if value or key not in _OPTIONAL}
    return orjson.dumps({**record, "seal": _seal(record)})


def _seal(record: Mapping[str, Any]) -> str:
    """Shows an edit by hand, which could otherwise pass for the ledger that an interrupted build left."""
    return digest(_canonical({key: value for key, value in record.items() if key != "seal"}))[:16]


def _canonical(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def _members(members: Mapping[str, bytes]) -> list[bytes]:
    return [orjson.dumps(key) + b": " + members[key] for key in sorted(members)]


def _block(brackets: str, lines: list[bytes], depth: int) -> bytes:
    indent = b"\n" + b" " * depth
    inner = b",".join(indent + b" " + line for line in lines) + (indent if lines else b"")
    return brackets[0].encode() + inner + brackets[1].encode()


def _load_entries(stored: list[dict[str, Any]]) -> tuple[LedgerEntry, ...]:
    entries = tuple(
        LedgerEntry(
            version=entry["version"],
            fingerprint=str(entry["fingerprint"]),
            figures=str(entry["figures"]),
            values=str(entry["values"]),
            corrections=_load_digests(entry["corrections"]),
            methods=int(entry["methods"]),
            measures=_load_scope(entry["measures"]),
            added=_load_scope(entry["added"]),
            mended=tuple(map(str, entry.get("mended", ()))),
        )
        for entry in stored
    )
    for record in stored:
        if _seal(record) != record["seal"]:
            raise ValueError(f"a version {record['version']} has been edited")
    if not entries or [entry.version for entry in entries] != list(range(1, len(entries) + 1)):
        raise ValueError("a study's versions do not run 1, 2, 3")
    return entries


def _load_digests(stored: dict[str, Any]) -> Digests:
    return {name: str(checksum) for name, checksum in stored.items()}


def _load_scope(stored: dict[str, Any]) -> Scope:
    return {
        name: tuple(tuple(map(str, found)) for found in breakdowns) for name, breakdowns in stored.items()
    }
