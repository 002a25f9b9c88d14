"""Reads every answer of a frame, and says why some cannot be read."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from generator.answers import frames
from generator.answers.ambiguity import ambiguity_columns
from generator.answers.rules import Found, Reading, reading_for
from generator.answers.runs import RUN
from generator.answers.text import Unreadable
from generator.config.study_settings import RunSettings
from generator.data_classes import immutable
from generator.problems import suggest
from generator.readers.context import Context
from generator.readers.values import as_text
from generator.stats.bootstrap import Indices
from generator.workers import in_parallel

UNREADABLE = "réponse illisible"
REASONS = {
    "failed": "appel en échec",
    "refused": "refus de répondre",
    "cut_off": "réponse coupée",
    "empty": "réponse vide",
    "ambiguous": "réponse ambiguë",
    "no_label": "aucune étiquette reconnue",
    "no_match": "la règle de lecture ne trouve rien",
    "no_number": "aucun nombre",
    "no_json": "JSON absent ou invalide",
    "no_field": "champ absent du JSON",
    "no_tags": "aucune balise",
}
_LARGE = 10_000_000  # characters
_BATCH = 5000
_CUT_OFF = "The token limit stopped it. In study.yaml, `cut_off: read` reads such answers anyway."


class Outcomes(NamedTuple):
    """What a reader made of row `i` is `found[codes[i]]`: None if the call was stopped."""

    found: Sequence[Any]
    codes: Indices

    def distinct(self, default: Any = None) -> list[Any]:
        """`found`, with `default` for what was not read."""
        return [default if one is None or isinstance(one, Unreadable) else one for one in self.found]


@immutable
class Reader:
    """How a kind reads an answer. `read` gives what it found or an `Unreadable`, once for equal arguments.

    It gets the model's text; then, with `rules`, the first one that applies; then the row's value in each
    of the columns `given`. It may wrap its result in a `Found`, to have ambiguous answers counted.
    """

    read: Callable[..., Any]
    advice: str  # what to do when most of a model's answers are unreadable
    given: Sequence[str] = ()
    rules: Sequence[Reading] | None = None

    @property
    def conditions(self) -> dict[str, str]:
        """The columns to load for the rules' `when`. Those of the run are there already."""
        names = {name for rule in self.rules or () for name in rule.when}
        return {f"when {name}": name for name in sorted(names.difference(RUN))}


def read_answers(settings: RunSettings, frame: pd.DataFrame, reader: Reader) -> tuple[pd.DataFrame, Outcomes]:
    """The frame with `unreadable` and its `reason`, and each row's outcome."""
    statuses, stopped = frames.codes_of(frame["status"]), ["failed", "refused"]
    why = frame["status"].cat.categories.tolist()
    stopped += ["cut_off"] * (settings.cut_off == "unreadable")
    rows = np.flatnonzero(np.array([status not in stopped for status in why])[statuses])
    keys, _ = frames.factorized(frame["raw"].to_numpy()[rows].tolist())
    asked = {name: _column(name) for rule in reader.rules or () for name in rule.when}
    asked = {name: column for name, column in asked.items() if column in frame}
    if others := [*reader.given, *asked.values()]:
        keys = keys * len(frame) + frames.first_alike(frames.identities(frame, others))[rows]
    firsts, codes = frames.distinct(keys)
    arguments = [frame[name].take(rows[firsts]).tolist() for name in ("raw", *reader.given)]
    if reader.rules is not None:
        arguments.insert(1, _rules(reader.rules, frame, rows[firsts], asked))
    is_large = reader.rules is not None and sum(map(len, arguments[0])) > _LARGE
    found = _read_apart(reader, arguments) if is_large else list(map(reader.read, *arguments))
    # The outcomes of the calls that were stopped, one for each status, follow those that were read.
    places, unread = statuses + len(found), [None] * len(why)
    places[rows] = codes
    flags = {name: some[places] for name, some in ambiguity_columns([*found, *unread]).items()}
    found = [one.answer if isinstance(one, Found) else one for one in found]
    why = [*(one.reason if isinstance(one, Unreadable) else "" for one in found), *why]
    reason = frames.from_codes(places, list(map(REASONS.get, why)), list(REASONS.values()))
    frame = frame.assign(**flags, reason=reason, unreadable=reason.codes >= 0)
    return frame, Outcomes([*found, *unread], places)


def _read_apart(reader: Reader, arguments: Sequence[list[Any]]) -> list[Any]:
    """Apply rules on every core. They find few different things, so each is sent back once."""

    def job(start: int) -> list[Any]:
        known: dict[str, Any] = {}
        found = map(reader.read, *(column[start : start + _BATCH] for column in arguments))
        return [known.setdefault(repr(one), one) for one in found]

    parts = in_parallel([partial(job, start) for start in range(0, len(arguments[0]), _BATCH)])
    return list(chain.from_iterable(parts))


def readable(outcomes: Outcomes, default: Any = None) -> list[Any]:
    """The outcomes, with `default` for each answer that was not read."""
    found: list[Any] = frames.objects(outcomes.distinct(default)).to_numpy()[outcomes.codes].tolist()
    return found


def _column(name: str) -> str:
    return name if name in RUN else f"when {name}"


def _rules(
    rules: Sequence[Reading], frame: pd.DataFrame, rows: Indices, asked: dict[str, str]
) -> list[Reading]:
    """For each of these rows, the first rule that applies."""
    (firsts, places), chosen = frames.distinct(frames.identities(frame, list(asked.values()))[rows]), []
    for row in rows[firsts].tolist():
        fields = {name: "" for rule in rules for name in rule.when}
        fields |= {name: as_text(frame[column].iloc[row]) for name, column in asked.items()}
        chosen.append(reading_for(rules, fields))
    return list(map(chosen.__getitem__, places.tolist()))


def check_conditions(context: Context, frame: pd.DataFrame, rules: Sequence[Reading]) -> None:
    """A misspelt value under `when` would silently leave its rows to another rule."""
    for place, rule in enumerate(rules):
        for name, values in rule.when.items():
            is_run = name in RUN
            known = (
                {run[RUN.index(name)] for run in context.met}
                if is_run
                else set(frame[f"when {name}"].cat.categories)
            )
            for value in (value for value in values if value not in known):
                message = f"no row has the {name} {value!r}. {suggest(value, known - {''})}"
                context.problems.error(*context.at("read", place, "when", name), message)


def note_unreadable(context: Context, answers: pd.DataFrame, advice: str) -> None:
    """When most of a model's answers have a `reason`, the settings are the likelier cause."""
    models, unreadable = frames.codes_of(answers["model"]), pd.notna(answers["reason"].array)
    totals = np.bincount(models)
    for model in np.flatnonzero(2 * np.bincount(models[unreadable], minlength=len(totals)) > totals):
        rows = np.flatnonzero(unreadable & (models == model))
        first = answers.iloc[rows[0]]
        is_cut = first["status"] == "cut_off" and first["reason"] == REASONS["cut_off"]
        message = (
            f"{len(rows):,} of the {totals[model]:,} answers of {first['model']!r} are unreadable, "
            f"such as {first['raw'][:60]!r}. {_CUT_OFF if is_cut else advice}"
        )
        context.problems.note(*frames.place_of(context, answers, rows[0]), message)
