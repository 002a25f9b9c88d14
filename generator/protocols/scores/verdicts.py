"""The verdict table of a study of scores: one row for each item, run and metric."""

from dataclasses import replace

import numpy as np
import pandas as pd

from generator.answers import costs, frames
from generator.answers.gold import who_labelled
from generator.answers.pairing import set_aside
from generator.answers.preparation import prepare
from generator.answers.runs import load_runs
from generator.data_classes import immutable
from generator.figures.model import Disclosure
from generator.measures.declare import Findings, Verdicts
from generator.problems import plural, suggest
from generator.protocols.scores.comparability import check_items, mark_prompts
from generator.protocols.scores.log_totals import check_totals
from generator.protocols.scores.repeats import check_reducers, cite_repeats, merge_repeats, with_pass_rates
from generator.protocols.scores.settings import Settings
from generator.readers.context import Context

_FROM_LOGS = {name: name for name in ("reducer", "better", "gold")}
# What only the readers of logs give. It is used here, and is not published.
_LOG_ONLY = {"log_shots": "shots"} | {
    f"log_{n}": f"log_{n}" for n in ("format", "item", "template", "remark")
}
_ANSWER = ("model", "prompt", "metric", "item")


@immutable(eq=False)
class Scored:
    scores: Verdicts
    calls: Verdicts
    directions: frozenset[str]  # those that the logs give
    findings: Findings
    macro: bool  # whether a log gives a mean of its tasks' means


def judge(context: Context, settings: Settings) -> Scored:
    declared = {"task": settings.fields.task or settings.by.get("task"), "metric": settings.fields.metric}
    parts = {name: path or name for name, path in declared.items() if path != "none"}
    logged = _FROM_LOGS | _LOG_ONLY | ({} if settings.show or "input" in settings.by else {"input": "input"})
    # A study that names its main repeat wants each repeat as a run of its own.
    apart = any(run.repeat for run in (settings.main, *settings.models.values()))
    runs = load_runs(
        context,
        settings,
        texts=parts | logged,
        numbers={"score": settings.fields.score},
        optional={"answer", *logged, *(name for name in parts if not declared[name])},
        within=("task", "metric") if apart else ("task", "metric", "repeat"),
        number_repeats=bool(settings.pass_at),
    )
    check_reducers(context, runs.frame, apart=apart)
    frame = _with_tasks(context, _rescaled(context, settings, runs.frame), declared)
    check_items(context, settings, frame)
    frame, said = mark_prompts(context, settings, frame)
    prepared = prepare(context, settings, replace(runs, frame=frame), table="scores")
    frame = prepared.frame
    said += check_totals(context, settings, frame, runs.claims)
    said += [Disclosure("remark", {"text": text}) for text in _values(frame, "log_remark")]
    directions, calls = frozenset(_values(frame, "better")), costs.calls_table(_one_row_a_call(frame))
    # promptfoo's total counts every result, even that of a test which some prompt or model lacks.
    frame = frame.assign(pooled=frame["paired"] | ("promptfoo" in _values(frame, "log_format")))
    if settings.pass_at:
        frame = with_pass_rates(context, frame, _ANSWER, settings.pass_at)
    cited = [] if apart and not settings.pass_at else cite_repeats(frame, _ANSWER)
    frame = frame if apart else merge_repeats(frame, _ANSWER)
    frame = frame.drop(
        columns=["reducer", "better", "status", "collected_at", *_LOG_ONLY, *costs.HEADINGS], errors="ignore"
    )
    said += _infinite(context, frame)
    findings = prepared.findings + Findings(disclosures=said)
    if settings.labelled_by != "unstated":
        findings += who_labelled(context, settings)
    macro = any(total.statistic == "mean of tasks" for total in runs.claims)
    return Scored(
        replace(_scores(context, settings, frame), citations=cited), calls, directions, findings, macro
    )


def _values(frame: pd.DataFrame, name: str) -> list[str]:
    return sorted(frame[name].dropna().unique()) if name in frame else []


def _rescaled(context: Context, settings: Settings, frame: pd.DataFrame) -> pd.DataFrame:
    if settings.rescale is None:
        return frame
    scores, (first, last), (low, high) = (
        frame["score"].to_numpy(),
        settings.rescale.start,
        settings.rescale.to,
    )
    outside = (scores < min(first, last)) | (scores > max(first, last))
    message = (
        "the score {:g} is outside the scale from {:g} to {:g}. Empty it with `recode`, or widen `rescale`."
    )
    frames.refuse(context, frame, outside, lambda row: message.format(scores[row], first, last))
    return frame.assign(score=low + (scores - first) * (high - low) / (last - first), archived_score=scores)


def _with_tasks(context: Context, frame: pd.DataFrame, declared: dict[str, str | None]) -> pd.DataFrame:
    """Keep `task` and `metric` where there are several. Two tasks may use the same ids."""
    for name in (name for name in declared if name in frame):
        values, items = frame[name].nunique(), frame["item"].nunique()
        tells_apart = len(np.unique(frames.identities(frame, ["item", name]))) > items
        # A field with a value for nearly each item is its text, not a task.
        if not declared[name] and (values < 2 or (2 * values > items and not tells_apart)):
            frame = frame.drop(columns=name)
        else:
            frames.refuse_empty(context, frame, name, declared[name] or name)
    if "task" not in frame:
        return frame
    ids = zip(frame["task"].tolist(), frame["item"].tolist(), strict=True)
    return frame.assign(item=frames.categorical([f"{task}{frames.ID_SEPARATOR}{item}" for task, item in ids]))


def _one_row_a_call(frame: pd.DataFrame) -> pd.DataFrame:
    """A call has a row for each metric, and its usage is on one of them."""
    if "metric" not in frame:
        return frame
    unknown = frame[[name for name in costs.HEADINGS if name in frame]].isna().all(axis=1).to_numpy()
    calls = frames.identities(
        frame, [name for name in ("model", "prompt", "repeat", "item") if name in frame]
    )
    order = np.lexsort((unknown, calls))
    return frame.take(order[np.flatnonzero(np.diff(calls[order], prepend=-1))])


def _infinite(context: Context, frame: pd.DataFrame) -> list[Disclosure]:
    infinite = (np.isinf(frame["score"]) & frame["paired"]).to_numpy()
    if infinite.any():
        count = plural(int(infinite.sum()), "infinite score")
        message = f"{count}, from this one on. A mean that holds one is infinite."
        context.problems.note(*frames.place_of(context, frame, int(infinite.argmax())), message)
    counts = frame.loc[infinite, "model"].value_counts().sort_index()
    text = "Notes infinies chez {} : {}. Toute moyenne qui en contient une est infinie."
    return [Disclosure("remark", {"text": text.format(model, n)}) for model, n in counts.items() if n]


def _scores(context: Context, settings: Settings, frame: pd.DataFrame) -> Verdicts:
    unscored = np.isnan(frame["score"].to_numpy())
    if (left := unscored & frame["paired"].to_numpy()).any():
        message = f"{plural(int(left.sum()), 'null score')} set aside, from this one on."
        if "unreadable" in settings.model_fields_set and settings.unreadable.policy != "excluded":
            message += " `unreadable` does not apply to scores."
        context.problems.note(*frames.place_of(context, frame, int(left.argmax())), message)
    frame = set_aside(frame, unscored, "sans note")
    frame = frame.assign(unscored=unscored, main_metric=_main_metric(context, settings, frame))
    frame["first"] &= frame["main_metric"]
    frame["pooled"] &= ~unscored
    if frame["pooled"].equals(frame["judged"]):
        del frame["pooled"]
    for k in settings.pass_at:
        frame[f"has_pass_at_{k}"] = frame["paired"] & frame[f"pass_at_{k}"].notna()
    frame["zero"] = frame["judged"] & (frame["score"] == 0)
    headings = settings.headings or ({"input": "Question"} if "input" in frame else {})
    headings |= {"score": "Note"} | ({"repeats": "Répétitions"} if "repeats" in frame else {})
    headings |= {f"pass_at_{k}": f"pass@{k}" for k in settings.pass_at}
    headings |= {"archived_score": "Note d’origine"} if "archived_score" in frame else {}
    errors = {"zero": "note nulle", "unscored": "sans note"}
    cluster = "cluster" if settings.cluster else None
    return Verdicts("scores", "éléments notés", frame, cluster=cluster, headings=headings, errors=errors)


def _main_metric(context: Context, settings: Settings, frame: pd.DataFrame) -> "pd.Series[bool]":
    """In each task, the declared metric, or else the first of those that most models have."""
    main = pd.Series(True, index=frame.index)
    if "metric" not in frame:
        return main
    metrics = frame["metric"].cat.categories.tolist()
    if settings.metric and settings.metric not in metrics:
        message = f"there is no metric {settings.metric!r}. {suggest(settings.metric, metrics)}"
        context.problems.error(*context.at("metric"), message)
    for _, rows in frame.groupby("task") if "task" in frame else [("", frame)]:
        models = rows.groupby("metric")["model"].nunique()
        chosen = settings.metric if settings.metric in models.index else models.idxmax()
        main[rows.index] = rows["metric"] == chosen
        if len(models) > 1 and chosen != settings.metric:
            message = f"cells that name no metric are those of {chosen!r}. Write `metric:` to choose."
            context.problems.note(*context.at("metric"), message)
    return main
