"""Models are compared on the units that they all share. The others are set aside, and counted by reason."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from generator.answers import frames
from generator.answers.lookalikes import spelt_alike
from generator.answers.runs import RUN
from generator.data_classes import immutable
from generator.figures.model import Disclosure
from generator.measures.declare import Findings
from generator.measures.table import Flags, as_dimension
from generator.problems import Problem, ProblemError, plural
from generator.readers.context import Context
from generator.stats.bootstrap import Indices

UNSHARED = "sans réponse d'au moins un modèle"
_OWN_ITEMS = (
    "Les modèles n'ont pas tous répondu aux mêmes éléments, et chacun est jugé sur les siens. Deux chiffres "
    "voisins peuvent donc porter sur des éléments différents ; un test entre deux modèles ne retient que "
    "ceux qu'ils ont en commun."
)


@immutable(eq=False)
class Paired:
    frame: pd.DataFrame  # every row, with `paired` and, if any is false, its reason in `set_aside`
    findings: Findings


def pair(
    context: Context,
    frame: pd.DataFrame,
    table: str,
    unit: str = "item",
    reasons: Mapping[str, Any] = {},
    unanswered: int = 0,
    own: bool | None = None,
) -> Paired:
    """Keep the units that every model's main run has. `table` names the verdict table to be.

    `reasons` maps other French reasons to flags by row: a unit goes under the first that flags one of its
    rows. `unanswered` counts the units of the corpus that have no row at all. With `own`, a unit
    that some model has is kept too, and `shared` flags those that all have. It is None where the kind
    offers no such choice.
    """
    units, models = as_dimension(frame[unit]), as_dimension(frame["model"])
    codes, size = units.codes.astype(np.intp), len(units.values)
    main = frame["main_run"].to_numpy() if "main_run" in frame else np.ones(len(frame), dtype=bool)
    has = np.zeros((len(models.values), size), dtype=bool)
    has[models.codes[main], codes[main]] = True
    present = np.asarray(has.any(axis=1))
    flagged = {reason: _by_unit(codes, np.asarray(flags), size) for reason, flags in reasons.items()}
    shared = np.asarray(has[present].all(axis=0))
    if not shared.any() and not own:
        raise ProblemError(_nothing_shared(context, frame, has, models.values, unit))
    flagged[UNSHARED] = ~np.asarray(has.any(axis=0)) if own else ~shared
    why = np.select(list(flagged.values()), list(range(len(flagged))), -1)
    exists = np.bincount(codes, minlength=size) > 0
    counts = {reason: int(((why == place) & exists).sum()) for place, reason in enumerate(flagged)}
    if counts[UNSHARED]:
        place, message = _unshared(
            context, frame, has[:, why == len(flagged) - 1], present, models.values, unit
        )
        context.problems.note(
            *place, message + " `pairing: own` judges each model on its own." * (own is False)
        )
    counts[UNSHARED] += unanswered
    judged, counts = int(((why < 0) & exists).sum()), {reason: n for reason, n in counts.items() if n}
    frame = frame.assign(paired=why[codes] < 0)
    if not frame["paired"].all():
        frame["set_aside"] = frames.from_codes(why[codes], list(flagged), list(flagged))
    facts = {"table": table, "total": judged + sum(counts.values()), "judged": judged, "reasons": counts}
    said = [Disclosure("set_aside", facts)] if counts else []
    if own and not shared[why < 0].all():
        frame["shared"] = shared[codes]
        said.append(Disclosure("remark", {"text": _OWN_ITEMS}))
    return Paired(frame, Findings(disclosures=said))


def set_aside(frame: pd.DataFrame, rows: Flags, reason: str) -> pd.DataFrame:
    """Add `judged`: the paired rows, less those that leave one model's denominator for this reason."""
    paired = frame["paired"].to_numpy()
    frame = frame.assign(judged=paired & ~rows)
    if (paired & rows).any():
        known = frame["set_aside"].cat.categories.tolist() if "set_aside" in frame else []
        codes = frames.codes_of(frame["set_aside"]) if known else np.full(len(frame), -1)
        reasons = list(dict.fromkeys([*known, reason]))
        frame["set_aside"] = frames.from_codes(
            np.where(paired & rows, reasons.index(reason), codes), reasons, reasons
        )
    return frame


def with_absences(frame: pd.DataFrame, described: Sequence[str]) -> pd.DataFrame:
    """For rows that models produced: add one set aside wherever a model has no judged answer to the item.

    There is one for each combination of the columns `described` that the item has, so that the tests of
    every cell leave that item out on both sides.
    """
    main = frame[frame["main_run"] & frame["judged"]]
    runs = frame[frame["main_run"]].drop_duplicates("model").filter([*RUN, "prompt_hash", "main_run"])
    answered = main[["model", "item"]].drop_duplicates()
    partial = main["item"].map(answered["item"].value_counts()).astype(int) < len(runs)
    cells = main[partial].filter(["item", "cluster", "paired", *described]).drop_duplicates()
    absent = cells.merge(runs, how="cross").merge(answered, how="left", indicator=True)
    absent = absent[absent.pop("_merge") == "left_only"]
    if absent.empty:
        return frame
    flags = {str(name): False for name in frame if frame[name].dtype == bool and name not in absent}
    absent = absent.assign(set_aside="aucune réponse de ce modèle ne compte ici", **flags)
    return pd.concat([frame, absent], ignore_index=True).astype({"line": "Int64"})


def _by_unit(codes: Indices, flags: Flags, size: int) -> Flags:
    return np.bincount(codes[flags], minlength=size) > 0


def _first_row(context: Context, frame: pd.DataFrame, model: str) -> tuple[str, int]:
    if "file" not in frame or "line" not in frame:
        return context.at("source")
    rows = frame[frame["model"] == model].sort_values(["file", "line"])
    return frames.place_of(context, rows, 0)


def _nothing_shared(
    context: Context, frame: pd.DataFrame, has: Flags, models: list[str], unit: str
) -> Problem:
    overlaps = np.where(has.any(axis=1), (has * (has.sum(axis=0) - 1)).sum(axis=1), np.inf)
    # The last of those that overlap least, as the model added last is the likeliest to be at fault.
    odd = models[len(models) - 1 - int(np.argmin(overlaps[::-1]))]
    own, other = (frame.loc[(frame["model"] == odd) == same, unit].iloc[0] for same in (True, False))
    message = (
        f"the model {odd!r} has no {unit} in common with all the others: it has {own!r} where they have "
        f"{other!r}. Give them the same ids, or list this model under `exclude`."
    )
    alike = next((some for some in spelt_alike(models, loosely=True) if odd in some), [])
    if twins := [model for model in alike if model != odd]:
        message += f" If it is {twins[0]!r} spelt another way, mend the file or use `recode` under `source`."
    return Problem(*_first_row(context, frame, odd), message)


def _unshared(
    context: Context, frame: pd.DataFrame, has: Flags, present: Flags, models: list[str], unit: str
) -> tuple[tuple[str, int], str]:
    lacking = np.where(present, (~has).sum(axis=1), 0)
    worst = models[int(np.argmax(lacking))]
    message = (
        f"{plural(has.shape[1], unit)} set aside for all models, since some model has no answer: "
        f"{worst!r} lacks {int(lacking.max()):,}."
    )
    return _first_row(context, frame, worst), message
