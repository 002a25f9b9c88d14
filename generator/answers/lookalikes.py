"""What is most likely one thing under two names: values that differ by case, and copies of a file."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256

import numpy as np
import pandas as pd

from generator.answers import frames
from generator.config.study_settings import RunSettings
from generator.folding import fold
from generator.readers.context import Context
from generator.readers.unpacking import unpacked

# Two models may well give the same labels, but not the same prose.
_PROSE = 100


def warn_lookalikes(context: Context, settings: RunSettings, frame: pd.DataFrame) -> None:
    for name in dict.fromkeys(("model", "task", *settings.breakdowns)):
        if name in frame:
            _warn_spellings(context, settings, frame, name)
    if not settings.source.allow_identical and not context.handed_rows(settings.source):
        _warn_copies(context, frame)


def spelt_alike(values: Iterable[str], *, loosely: bool = False) -> list[list[str]]:
    """The groups of values that differ only by case or spacing; `loosely`, by punctuation too.

    That would also join 1.5 and 15, so it needs some other sign that two values are one.
    """
    spellings = defaultdict(list)
    for value in values:
        spellings["".join(filter(str.isalnum, fold(value))) if loosely else fold(value)].append(value)
    return [some for some in spellings.values() if some[1:]]


def _warn_spellings(context: Context, settings: RunSettings, frame: pd.DataFrame, name: str) -> None:
    spellings = spelt_alike(frame[name].cat.categories.tolist())
    declared = settings.dimensions[name].values if name in settings.dimensions else {}
    meant = {*declared, *(settings.models if name == "model" else ())}
    for values in [some for some in spellings if not meant.issuperset(some)][:5]:
        counts = frame[name].value_counts()[values].sort_values(kind="stable")
        rare, usual, path = counts.index[0], counts.index[-1], settings.by.get(name, name)
        listing = "models" if name == "model" else f"dimensions.{name}.values"
        message = (
            f"{', '.join(map(repr, values))} are counted as {len(values)} values of {path!r}. If they are "
            f"one, write `recode: {{{path}: {{{usual}: {usual}}}}}` in their source; if not, list them "
            f"under `{listing}`."
        )
        row = int((frame[name] == rare).to_numpy().argmax())
        context.problems.warning(*frames.place_of(context, frame, row), message)


def _warn_copies(context: Context, frame: pd.DataFrame) -> None:
    """Only files that give the same answers are read again."""
    files, models = frames.codes_of(frame["file"]), frame["model"]
    if (files == files[0]).all():
        return
    order = np.argsort(files, kind="stable")
    compared = [frame[name].fillna(0).to_numpy() for name in ("raw", "score") if name in frame]
    alike = defaultdict(list)
    for rows in np.split(order, np.flatnonzero(np.diff(files[order])) + 1):
        if len(rows) > 1 and models.take(rows).nunique() == 1:
            alike[tuple(hash(tuple(column[rows].tolist())) for column in compared)].append(rows)
    pairs = set()
    for twins in (some for some in alike.values() if some[1:]):
        is_prose = sum(map(len, set(compared[0][twins[0]].tolist()))) > _PROSE * len(twins[0])
        firsts: dict[bytes, int] = {}
        for row in (int(rows[0]) for rows in twins):
            first = firsts.setdefault(
                b"" if is_prose else _fingerprint(context, frame["file"].iloc[row]), row
            )
            if (pair := (models.iloc[first], models.iloc[row]))[0] != pair[1] and pair not in pairs:
                pairs.add(pair)
                same = "has the same answers as" if is_prose else "is identical to"
                message = (
                    f"this file of {pair[1]!r} {same} "
                    f"{frames.place_of(context, frame, first)[0]}, of {pair[0]!r}. If one is a copy, replace "
                    "it; if not, write `allow_identical: true` in `source`."
                )
                context.problems.warning(frames.place_of(context, frame, row)[0], 1, message)


def _fingerprint(context: Context, name: str) -> bytes:
    """Of the content alone, since a zip also holds its member's name and date."""
    found = sha256()
    for _, pieces in unpacked(context.folder.files[name], context.folder):
        for piece in pieces:
            found.update(piece)
    return found.digest()
