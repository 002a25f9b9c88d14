"""chiffres.json, written one cell a line so that a git diff reads well."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import MISSING, fields
from hashlib import sha256
from itertools import chain, starmap
from typing import Any

import orjson

from generator.figures.model import (
    FORMAT,
    Cell,
    Comparison,
    Disclosure,
    Figures,
    Measure,
    Outline,
    Sample,
    Term,
    Trace,
    Unlisted,
)
from generator.figures.records import KnownTests
from generator.problems import Problem, ProblemError
from generator.stats.recipe import Methods, Recipe

# The members of the top object are indented by one space, and the measures by two.
_OPENING, _CLOSING = b'\n "measures": {\n  "', b"\n }"
_UNLISTED = b'"unlisted"'


def fingerprint(inputs: Mapping[str, str]) -> str:
    return sha256(checksum_lines(inputs).encode()).hexdigest()


def checksum_lines(digests: Mapping[str, str]) -> str:
    """What `sha256sum` prints for these files, sorted by path."""
    return "".join(f"{digests[name]}  {name}\n" for name in sorted(digests))


def dump(figures: Figures) -> bytes:
    attributes = _block("attributes", "{}", starmap(_member, figures.attributes.items()), 1)
    members = [
        _member("format", FORMAT),
        *(_member(key, getattr(figures, key)) for key in ("study", "version", "fingerprint", "methods")),
        *([] if figures.exhaustive else [_member("exhaustive", False)]),
        _block("inputs", "{}", (_member(*entry) for entry in sorted(figures.inputs.items())), 1),
        _member("corrections", figures.corrections),
        _member("models", figures.models),
        _block("disclosures", "[]", (_json({"kind": d.kind, **d.facts}) for d in figures.disclosures), 1),
        _block("names", "{}", (_member(*entry) for entry in figures.names.items()), 1),
        *([attributes] if figures.attributes else []),
        _block("measures", "{}", map(_dump_measure, figures.measures.values()), 1),
    ]
    if samples := list(_dump_samples(figures.measures.values())):
        members.append(_block("samples", "{}", samples, 1))
    return ("{\n " + ",\n ".join(members) + "\n}\n").encode()


def load(data: bytes, relpath: str, known: KnownTests | None = None) -> Figures:
    """Each measure is parsed when it is first read. `known` holds, and gains, tests derived from `data`."""
    with _reporting_damage(relpath):
        stored = _parsed(data)
        if stored["format"] > FORMAT:
            message = f"format {stored['format']} comes from a later Marbre. Upgrade Marbre to read it."
            raise ProblemError(Problem(relpath, 1, message))
        return _load_figures(stored, relpath, {} if known is None else known)


def outlines(figures: Figures) -> list[Outline]:
    """Of each measure. One that nothing has read yet is not loaded for this."""
    if isinstance(measures := figures.measures, _Measures):
        return list(map(measures.outline, measures))
    return [measure.outline for measure in measures.values()]


def _parsed(data: bytes) -> Any:
    """The parsed file. If it is laid out as `dump` does, each measure is left as its bytes."""
    start = data.find(_OPENING)
    end = data.find(_CLOSING, start)
    if min(start, end) >= 0:
        with suppress(ValueError):
            stored = orjson.loads(data[:start] + b'"measures": {' + data[end:])
            measures = data[start + len(_OPENING) : end].split(b',\n  "')
            named = (measure.split(b'": ', 1) for measure in measures)
            return stored | {"measures": {name.decode(): held for name, held in named}}
    return orjson.loads(data)


@contextmanager
def _reporting_damage(relpath: str, is_whole: bool = True) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        # orjson reports a failed allocation as a fault of syntax.
        if isinstance(error, orjson.JSONDecodeError) and "memory" in str(error).lower():
            raise MemoryError from None
        message = f"these figures are damaged ({error}). Restore the file from git."
        raise ProblemError(
            Problem(relpath, getattr(error, "lineno", 1) if is_whole else 1, message)
        ) from None


class _Measures(Mapping[str, Measure]):
    def __init__(self, stored: Mapping[str, Any], relpath: str, known: KnownTests) -> None:
        self._held: dict[str, Any] = dict(stored["measures"].items())
        self._samples = {table: Sample(packed, known) for table, packed in stored.get("samples", {}).items()}
        self._relpath = relpath
        self._outlines: dict[str, Outline] = {}

    def __getitem__(self, name: str) -> Measure:
        held = self._held[name]
        if not isinstance(held, Measure):
            with _reporting_damage(self._relpath, is_whole=False):
                parsed = orjson.loads(held) if isinstance(held, bytes) else held
                held = self._held[name] = _load_measure(name, parsed, self._samples)
        return held

    def outline(self, name: str) -> Outline:
        held = self._held[name]
        if not isinstance(held, bytes) or _UNLISTED in held:
            return self[name].outline
        if name not in self._outlines:
            with _reporting_damage(self._relpath, is_whole=False):
                self._outlines[name] = _load_outline(name, orjson.loads(held))
        return self._outlines[name]

    def __contains__(self, name: object) -> bool:
        return name in self._held

    def __iter__(self) -> Iterator[str]:
        return iter(self._held)

    def __len__(self) -> int:
        return len(self._held)


def _dump_samples(measures: Iterable[Measure]) -> Iterator[str]:
    samples = {one.trace.table: one.sample.packed for one in measures if one.sample and one.trace}
    for table, packed in samples.items():
        members = [_member(key, value) for key, value in packed.items() if key != "columns"]
        yield _block(table, "{}", [*members, _block("columns", "[]", map(_json, packed["columns"]), 3)], 2)


def _dump_measure(measure: Measure) -> str:
    members = [_member(name, getattr(measure, name)) for name in _MEASURE_FIELDS]
    members.append(_block("cells", "[]", (_json(_cell(cell)) for cell in measure.cells), 3))
    if measure.comparisons:
        tests = (_json(_sparse(test._asdict(), Comparison._field_defaults)) for test in measure.comparisons)
        members.append(_block("comparisons", "[]", tests, 3))
    if measure.unlisted:
        some = (
            _json({"levels": one.levels, "cells": list(map(_cell, one.cells))}) for one in measure.unlisted
        )
        members.append(_block("unlisted", "[]", some, 3))
    if measure.derived:
        members += _member("derived", measure.derived), _member("recipe", measure.recipe)
    return _block(measure.id, "{}", members, 2)


_MEASURE_FIELDS = (
    *("label", "definition", "unit", "better", "precision", "scale", "compared"),
    *("interval_method", "test_method", "trace"),
)
_CELL_DEFAULTS = {f.name: f.default for f in fields(Cell) if f.default is not MISSING}


def _cell(cell: Cell) -> dict[str, object]:
    return _sparse(vars(cell).copy(), _CELL_DEFAULTS)


def _sparse(record: dict[str, object], defaults: Mapping[str, object]) -> dict[str, object]:
    """Without the fields that hold their default."""
    for name, default in defaults.items():
        if record[name] == default:
            del record[name]
    return record


def _block(key: str, brackets: str, lines: Iterable[str], depth: int) -> str:
    indent = "\n" + " " * depth
    inner = f",{indent} ".join(lines)
    body = f"{indent} {inner}{indent}" if inner else ""
    return f"{_json(key)}: {brackets[0]}{body}{brackets[1]}"


def _member(key: str, value: object) -> str:
    return f"{_json(key)}: {_json(value)}"


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def _load_figures(stored: dict[str, Any], relpath: str, known: KnownTests) -> Figures:
    return Figures(
        study=stored["study"],
        version=int(stored["version"]),
        fingerprint=stored["fingerprint"],
        methods=stored["methods"],
        inputs=dict(stored["inputs"]),
        corrections=tuple(stored["corrections"]),
        models=tuple(stored["models"]),
        disclosures=tuple(Disclosure(facts.pop("kind"), facts) for facts in stored["disclosures"]),
        names=stored["names"],
        exhaustive=stored.get("exhaustive", True),
        attributes=stored.get("attributes", {}),
        measures=_Measures(stored, relpath, known),
    )


def _load_outline(name: str, held: Mapping[str, Any]) -> Outline:
    dimensions: dict[str, list[str]] = {}
    for dimension, value in dict.fromkeys(
        chain.from_iterable([cell["at"].items() for cell in held["cells"]])
    ):
        dimensions.setdefault(dimension, []).append(value)
    return Outline(name, held["label"], held["unit"], held["better"], held["compared"], dimensions)


def _load_measure(name: str, held: Mapping[str, Any], samples: Mapping[str, Sample]) -> Measure:
    stored = dict(held)
    for record in (*stored["cells"], *stored.get("comparisons", ())):
        if record.get("interval"):
            record["interval"] = tuple(record["interval"])
    stored["cells"] = tuple(Cell(**cell) for cell in stored["cells"])
    stored["comparisons"] = tuple(Comparison(**test) for test in stored.get("comparisons", ()))
    if trace := stored.get("trace"):
        terms = tuple(Term(**term) for term in trace["terms"])
        main = {flag: tuple(dimensions) for flag, dimensions in trace["main"].items()}
        stored["trace"] = Trace(trace["table"], terms, tuple(trace["pair"]) if trace["pair"] else None, main)
    stored["unlisted"] = tuple(
        Unlisted(tuple(Cell(**cell) for cell in some["cells"]), some["levels"])
        for some in stored.get("unlisted", ())
    )
    if recipe := stored.get("recipe"):
        parts = {
            "terms": tuple(Term(**term) for term in recipe["terms"]),
            "methods": Methods(**recipe["methods"]),
        }
        stored["derived"], stored["recipe"] = tuple(map(tuple, stored["derived"])), Recipe(**recipe | parts)
        stored["sample"] = samples[stored["trace"].table]
    return Measure(id=name, **stored)
