"""Answers as a DataFrame of runs. Those of a run share their model, prompt and repeat."""

from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from generator.answers import frames
from generator.answers.calls import call_columns, check_prompts, optional_paths
from generator.answers.citing import HANDED, QUOTES, answer_quotes
from generator.config.source import Source
from generator.config.study_settings import Exclusion, Fields, ItemSettings, RunSettings
from generator.data_classes import immutable
from generator.figures.model import Disclosure
from generator.measures.declare import Findings
from generator.measures.table import natural
from generator.problems import Problem, ProblemError, suggest
from generator.readers.columns import Columns
from generator.readers.context import Context, Keys
from generator.readers.logs.totals import LogTotal
from generator.readers.values import as_text, well_formed

RUN = ("model", "prompt", "repeat")
_DUPLICATE = (
    "A run may answer each item only once. Remove one row, or name under `fields` what tells them apart: "
    "`prompt`, `repeat`, or a second field of `item`."
)


class RunKey(NamedTuple):
    model: str
    prompt: str
    repeat: str

    def named(self) -> dict[str, str]:
        return {name: value for name, value in self._asdict().items() if value}

    def __str__(self) -> str:
        return ", ".join(f"{name} {value!r}" for name, value in self.named().items())


@immutable(eq=False)
class Runs:
    """`frame` has one row for each answer, by run and then by item.

    It always has `item`, `model`, `raw`, `status`, `main_run`, `file` and `line`. Where the archive has
    them come `prompt`, `repeat`, `prompt_hash`, `cost`, `latency`, `input_tokens`, `output_tokens`,
    `collected_at`, `cluster` and the breakdowns. Text columns other than `raw` are categorical.
    """

    frame: pd.DataFrame
    excluded: pd.DataFrame  # the rows of excluded runs
    findings: Findings  # what pages must say of these runs
    claims: Sequence[LogTotal] = ()  # the aggregates that harness logs carry


def load_runs(
    context: Context,
    settings: RunSettings,
    source: Source | None = None,
    fields: Fields | None = None,
    key: Keys = (),
    *,
    texts: Mapping[str, str] = {},
    values: Mapping[str, str] = {},
    numbers: Mapping[str, str] = {},
    optional: Collection[str] = (),
    within: Sequence[str] = (),
    number_repeats: bool = False,
) -> Runs:
    """Load the study's own `source` and `fields`, or those under `key` in its settings.

    `texts`, `values` and `numbers` name more columns, as in `load_rows`. An item may have one row in a run
    for each value of the columns `within`; a prompt or repeat named there has no main
    value. `answer` in `optional` lets rows have none. With `number_repeats` and no repeat field, the rows
    of one item are its repeats.
    """
    source, fields = source or settings.source, fields or settings.fields
    named = {name: path for name, path in settings.by.items() if name in ("prompt", "repeat")}
    fields = fields.model_copy(update={name: getattr(fields, name) or path for name, path in named.items()})
    described = item_paths(settings)
    wanted = {"model": fields.model, "answer": fields.answer, **texts, **values, **numbers}
    maybe = {**optional_paths(fields), "refusal": "refusal", **described}
    paths = {**frames.id_fields(fields.item), **maybe, **wanted}
    columns = context.columns(source, paths, (*key, "source"), {*optional, *(maybe.keys() - wanted.keys())})
    if not len(columns):
        context.problems.stop_if_failed()
        raise ProblemError(Problem(*context.at(*key, "source"), "these files hold no row. Add the answers."))
    found = {"item": frames.item_ids(columns, fields.item), "raw": _raw(columns), **frames.places(columns)}
    found |= {n: frames.categorical(columns[n]) for n in ("model", *described, *texts) if n in columns}
    found |= {name: frames.objects(columns[name]) for name in values if name in columns}
    found |= {n: np.array(columns.numbers(n, context.problems), float) for n in numbers if n in columns}
    if rows := context.handed_rows(source):
        found[HANDED] = frames.objects(rows)
        found[QUOTES] = frames.objects([answer_quotes(row, fields.answer) for row in rows])
    frame = pd.DataFrame(found, copy=False)
    frame = frame.assign(**call_columns(context, frame, columns, source, fields, (*key, "fields")))
    frames.refuse_empty(context, frame, "item", frames.ID_SEPARATOR.join(fields.item))
    frames.refuse_empty(context, frame, "model", fields.model)
    if found["item"].isna().any() or found["model"].isna().any():
        raise ProblemError
    if number_repeats and "repeat" not in frame:
        alike = frames.identities(frame, [name for name in (*RUN, *within, "item") if name in frame])
        frame["repeat"] = frames.categorical((frame.groupby(alike).cumcount() + 1).tolist())
    if "prompt" not in within:
        check_prompts(context, frame, (*key, "fields", "prompt"))
    return _arranged(context, settings, frame, [name for name in within if name in frame], columns.aggregates)


def item_paths(settings: RunSettings) -> dict[str, str]:
    """Breakdowns, shown fields and the cluster: they may be in the answers or in files about the items."""
    paths = {name: settings.by[name] for name in settings.breakdowns}
    paths |= settings.fields_shown if isinstance(settings, ItemSettings) else {}
    return paths | (
        {"cluster": settings.by.get(settings.cluster, settings.cluster)} if settings.cluster else {}
    )


def _raw(columns: Columns) -> "pd.Series[Any]":
    answers = columns["answer"] if "answer" in columns else [""] * len(columns)
    try:
        deque(map(str.encode, answers), maxlen=0)  # the quickest proof that all are well-formed texts
    except (TypeError, UnicodeEncodeError):
        answers = [well_formed(text) if isinstance(text, str) else as_text(text) for text in answers]
    return frames.objects(answers)


def _arranged(
    context: Context,
    settings: RunSettings,
    frame: pd.DataFrame,
    within: list[str],
    claims: Sequence[LogTotal],
) -> Runs:
    names = [name for name in RUN if name in frame]
    firsts, codes = frames.distinct(frames.identities(frame, names))
    parts = (map(as_text, frame[n].array.take(firsts)) if n in frame else [""] * len(firsts) for n in RUN)
    keys = list(map(RunKey, *parts))
    context.met.update(keys)
    rules = [next((rule for rule in settings.exclude if excludes(rule, run)), None) for run in keys]
    chosen = [not context.models or run.model in context.models for run in keys]
    kept = [run for run, rule, wanted in zip(keys, rules, chosen, strict=True) if wanted and not rule]
    if not kept:
        raise ProblemError(_nothing_left(context, keys))
    pooled = {run: run._replace(**{name: "" for name in RUN if name in within}) for run in keys}
    main = _main_runs(context, settings, list(dict.fromkeys(map(pooled.__getitem__, kept))))
    frame = frame.assign(main_run=np.array([pooled[run] in main for run in keys])[codes])
    within = [name for name in within if name not in names]
    identity = frames.identities(frame, [*names, *within, "item"])
    order = np.argsort(identity, kind="stable")
    is_kept = np.array([run in kept for run in keys])[codes]
    if ((np.diff(identity[order]) == 0) & is_kept[order][1:]).any():
        frames.refuse_duplicates(context, frame[is_kept], [*names, *within, "item"], _DUPLICATE)
    is_excluded = np.array([bool(rule) and wanted for rule, wanted in zip(rules, chosen, strict=True)])[codes]
    excluded, frame = (_taken(frame, order[some[order]]) for some in (is_excluded, is_kept))
    said = [
        Disclosure("excluded_run", {**run.named(), "reason": rule.reason})
        for run, rule, wanted in zip(keys, rules, chosen, strict=True)
        if rule and wanted
    ]
    hashes = _hashes(context, frame, codes[order[is_kept[order]]], keys)
    if len({(run.prompt, hashes.get(run, "")) for run in kept}) > 1:
        listed = dict.fromkeys((run.model, run.prompt, hashes.get(run, "")) for run in kept)
        runs = [dict(zip(("model", "prompt", "hash"), run, strict=True)) for run in listed]
        said.append(Disclosure("prompts", {"runs": runs}))
    return Runs(frame, excluded, Findings(disclosures=said), claims)


def _taken(frame: pd.DataFrame, rows: Any) -> pd.DataFrame:
    taken = frame.take(rows).reset_index(drop=True)
    if 0 < len(taken) < len(frame):
        for name in (name for name in (*RUN, "item") if name in taken):
            taken[name] = taken[name].cat.remove_unused_categories()
    return taken


def excludes(rule: Exclusion, run: tuple[str, str, str]) -> bool:
    model, prompt, repeat = run
    return rule.model == model and rule.prompt in (None, prompt) and rule.repeat in (None, repeat)


def _nothing_left(context: Context, keys: Sequence[RunKey]) -> Problem:
    models = {run.model for run in keys}
    for model in sorted(set(context.models) - models):
        return Problem(*context.at("source"), f"there is no model {model!r}. {suggest(model, models)}")
    return Problem(*context.at("exclude"), "every run is excluded, so nothing is left to measure. Keep one.")


def _main_runs(context: Context, settings: RunSettings, runs: Sequence[RunKey]) -> set[RunKey]:
    """As declared; else the first repeat of the prompt that most models share."""
    shared = Counter(prompt for _, prompt in {run[:2] for run in runs})
    main, guessed = set(), []
    for model in dict.fromkeys(run.model for run in runs):
        own = [run for run in runs if run.model == model]
        for name in ("prompt", "repeat"):
            mine = getattr(settings.models.get(model), name, None)
            wanted = mine or getattr(settings.main, name)
            own = [run for run in own if getattr(run, name) == wanted] or own
        own.sort(key=lambda run: (-shared[run.prompt], natural(run.prompt), natural(run.repeat)))
        main.add(own[0])
        guessed += own[:1] if own[1:] else []
    if guessed:
        choice = ", ".join(
            f"{name}: {value}" for name, value in guessed[0].named().items() if name != "model"
        )
        message = (
            f"{guessed[0].model!r} has several runs, and cells that name no run are those of {{{choice}}}."
        )
        context.problems.note(*context.at("main"), f"{message} Write `main: {{{choice}}}` to settle it.")
    return main


def _hashes(context: Context, frame: pd.DataFrame, codes: Any, keys: Sequence[RunKey]) -> dict[RunKey, str]:
    """Each run's prompt hash, from rows sorted by run. The column is rewritten to hold that one alone."""
    if "prompt_hash" not in frame:
        return {}
    hashes, known = {}, frame["prompt_hash"].cat.categories.tolist()
    written = frames.codes_of(frame["prompt_hash"])
    for rows in np.split(np.arange(len(codes)), np.flatnonzero(np.diff(codes)) + 1):
        code, (found, firsts) = codes[rows[0]], np.unique(written[rows], return_index=True)
        texts = [known[place] for place in found.tolist() if place >= 0]
        hashes[keys[code]] = (
            "".join(texts) if len(texts) < 2 else sha256("\n".join(texts).encode()).hexdigest()
        )
        if len(texts) > 1:
            message = (
                f"the run of {keys[code]} mixes {len(texts)} prompt hashes. Give each prompt its own name; "
                "if the hash covers the item's text, write `prompt_hash: none` under `fields`."
            )
            context.problems.warning(*frames.place_of(context, frame, rows[firsts.max()]), message)
    texts = [hashes.get(run, "") for run in keys]
    frame["prompt_hash"] = frames.from_codes(codes, texts, sorted(set(texts) - {""}))
    return hashes
