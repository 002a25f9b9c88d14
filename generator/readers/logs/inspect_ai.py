"""Inspect AI logs, as `.eval` or `.json`: one row per sample, epoch and metric."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import Any

from generator.data_classes import immutable
from generator.problems import plural
from generator.readers.archives import Archive
from generator.readers.blocks import Block, Input, Record
from generator.readers.json_text import JsonFile, explain, loads
from generator.readers.logs.inspect_samples import Sample, Scorer, marks_of, read_sample, score_of
from generator.readers.logs.inspect_totals import metric_totals
from generator.readers.logs.reducers import is_known, reduce_scores
from generator.readers.logs.shapes import get, mapping, number, sequence, text
from generator.readers.logs.totals import LogTotal, agree, total

_UNFINISHED = "this run never finished, so its log is cut off. Finish it with `inspect eval-retry`."


@immutable
class _Log:
    given: Input
    header: Record
    line: int  # that of its results
    samples: list[Sample]
    reductions: Callable[[], Any]  # each item's score once its epochs are merged, as Inspect logged it

    @cached_property
    def epochs(self) -> dict[str, list[Sample]]:
        by_item: dict[str, list[Sample]] = {}
        for sample in sorted(self.samples, key=lambda sample: number(sample.fields, "repeat") or 0):
            by_item.setdefault(sample.item, []).append(sample)
        return by_item


def read_eval(given: Input, archive: Archive) -> Block:
    """A zip has no lines: a row's line is its sample's rank in the log."""

    def member(name: str) -> Any:
        try:
            return loads(archive.read(name)) if name in archive.members else None
        except json.JSONDecodeError as error:
            raise given.refusal(1, f"in its part {name!r}, {explain(error)}") from None

    if "header.json" not in archive.members:
        raise given.refusal(1, _UNFINISHED)
    header = mapping(member("header.json"))
    names = [name for name in archive.members if name.startswith("samples/") and name.endswith(".json")]
    samples = _samples(given, header, enumerate(map(member, names), 1))
    return _read(_Log(given, header, 1, samples, cache(lambda: member("reductions.json"))))


def read_json_log(given: Input, document: JsonFile) -> Block:
    log, records = mapping(document.data), sequence(document.data, "samples")
    samples = _samples(given, log, zip(document.lines(records) if records else [], records, strict=True))
    reductions = get(log, "reductions") or get(log, "results.sample_reductions")
    return _read(_Log(given, log, document.line(log, "results"), samples, lambda: reductions))


def _samples(given: Input, header: Record, records: Iterable[tuple[int, Any]]) -> list[Sample]:
    return [read_sample(given, line, record, text(header, "eval.model")) for line, record in records]


def _read(log: _Log) -> Block:
    _check(log)
    scorers = list(dict.fromkeys(scorer for sample in log.samples for scorer in sample.scores))
    reducers = _reducers(log)
    names = {
        (scorer, reducer): _metric(scorer, reducer, reducers) for scorer in scorers for reducer in reducers
    }
    run = {"model": text(log.header, "eval.model"), "task": text(log.header, "eval.task")}
    logged = {key: _logged_scores(log, *key) for key in names}
    if own := list(dict.fromkeys(reducer for (_, reducer), scores in logged.items() if scores)):
        log.given.note(log.line, f"epochs are merged as the log says, by the task's own {', '.join(own)}.")
        run["log_remark"] = (
            f"Les répétitions sont réunies par une règle propre à la tâche (`{'`, `'.join(own)}`) : "
            "la note de chaque élément est celle du journal, et n’est pas recalculée."
        )
    merged = {key: logged[key] or _voted(log, *key) for key in names}
    spoilt = {sample.item for sample in log.samples if sample.invalidated}
    rows, lines = [], []
    for sample in log.samples:
        for index, (key, metric) in enumerate(names.items()):
            if (scores := merged[key]) is None:
                score = None if sample.invalidated else sample.scores.get(key[0])
            else:
                score = None if sample.item in spoilt else scores.get(sample.item)
            judged = {"metric": metric, "score": score, "reducer": key[1] if scores is None else "mean"}
            rows.append({**run, **sample.fields, **judged, **({} if index else sample.usage)})
            lines.append(sample.line)
    totals = [*_score_totals(log, names, merged), *_usage_totals(log)]
    return Block(log.given.file, "inspect", rows, lines, totals)


def _check(log: _Log) -> None:
    given, samples = log.given, log.samples
    status, completed = text(log.header, "status"), number(log.header, "results.completed_samples") or 0
    if not samples:
        message = "this log has no samples, so nothing can be recomputed. Run again without --no-log-samples."
        raise given.refusal(log.line, message)
    if status == "started":
        raise given.refusal(1, _UNFINISHED)
    if all(score is None for sample in samples for score in sample.scores.values()):
        raise given.refusal(log.line, "no sample of this log has a score. Score it with `inspect score`.")
    if len(samples) < completed:
        message = f"this log describes {completed:g} samples and holds {len(samples)}. Archive the whole log."
        raise given.refusal(log.line, message)
    if status != "success":
        given.note(1, f"this run ended as {status!r}. Its figures cover the {len(samples)} samples logged.")
    if lines := [sample.line for sample in samples if sample.invalidated]:
        count = plural(len(lines), "invalidated sample")
        given.note(lines[0], f"{count} set aside, from this one on. The log's own totals still count them.")


def _reducers(log: _Log) -> list[str]:
    """The task's own reducers stand only where it has no other."""
    named = [text(score, "reducer") for score in sequence(log.header, "results.scores")]
    named = named if any(named) else list(map(text, sequence(log.header, "eval.config.epochs_reducer")))
    reducers = list(dict.fromkeys(filter(None, named)))
    known = list(filter(is_known, reducers))
    for reducer in (reducer for reducer in reducers if known and reducer not in known):
        log.given.note(log.line, f"the reducer {reducer!r} is the task's own code, and is left out.")
    return known or reducers or ["mean"]


def _metric(scorer: Scorer, reducer: str, reducers: list[str]) -> str:
    name = "/".join(filter(None, scorer))
    return name if reducer == "mean" or len(reducers) == 1 else f"{name} ({reducer})"


def _reduced(log: _Log, scorer: Scorer, reducer: str) -> dict[str, float | None]:
    return {
        item: reduce_scores(reducer, [sample.scores.get(scorer) for sample in epochs])
        for item, epochs in log.epochs.items()
    }


def _logged_scores(log: _Log, scorer: Scorer, reducer: str) -> dict[str, float | None] | None:
    """Each item's score from the log, where the reducer's name does not say how to recompute it.

    `at_least_2`, for one, is silent on the threshold that the task gave it.
    """
    if is_known(reducer) and "_" not in reducer:
        return None
    logged = {
        text(item, "sample_id") or "": score_of(log.given, scorer[0], marks_of(item).get(scorer[1]))
        for reduction in sequence(log.reductions())
        if text(reduction, "scorer") == scorer[0] and text(reduction, "reducer") in (reducer, None)
        for item in sequence(reduction, "samples")
    }
    if is_known(reducer):
        found = _reduced(log, scorer, reducer)
        same = all(agree(score or 0, found.get(item) or 0) for item, score in logged.items())
        return None if same else logged
    if not any(score is not None for score in logged.values()):
        message = f"the reducer {reducer!r} is the task's own code, and the log holds no score from it."
        raise log.given.refusal(log.line, f"{message} Score the log again with a reducer such as mean.")
    return logged


def _voted(log: _Log, scorer: Scorer, reducer: str) -> dict[str, float | None] | None:
    """Inspect votes on marks, where I and N differ though both are worth 0."""
    if reducer not in ("mode", "majority"):
        return None
    elected: dict[str, float | None] = {}
    for item, some in log.epochs.items():
        votes = Counter((s.marks[scorer], s.scores[scorer]) for s in some if s.scores.get(scorer) is not None)
        for (_, score), count in votes.most_common(1):
            elected[item] = score if reducer == "mode" or 2 * count > len(some) else None
    return elected


def _score_totals(
    log: _Log,
    names: dict[tuple[Scorer, str], str],
    merged: dict[tuple[Scorer, str], dict[str, float | None] | None],
) -> Iterator[LogTotal]:
    file, scores = log.given.file, sequence(log.header, "results.scores")
    declared = get(log.header, "eval.config.epochs_reducer")
    # Beside named reducers, or with an empty list of them, an unnamed one counts each epoch as a sample.
    unreduced = any(text(score, "reducer") for score in scores) or declared == []
    for score in scores:
        name, owner, reducer = text(score, "name") or "", text(score, "scorer") or "", text(score, "reducer")
        scorer = (owner, name) if owner not in ("", name) else (name, "")
        key = scorer, reducer or text(sequence(declared), "[0]") or "mean"
        values: Iterable[tuple[float | None, Sample]] = ()
        if unreduced and not reducer:
            values = ((sample.scores.get(scorer), sample) for sample in log.samples)
        elif key in names:
            by_item = merged[key] if merged[key] is not None else _reduced(log, *key)
            values = (((by_item or {}).get(item), epochs[0]) for item, epochs in log.epochs.items())
        items = [(value, sample.fields["metadata"]) for value, sample in values if value is not None]
        for statistic, stated, found in metric_totals(score, items):
            label = f"{statistic} (over all epochs)" if unreduced and not reducer else statistic
            yield LogTotal(file.name, file.relpath, log.line, label, stated, found, names.get(key, name))


def _usage_totals(log: _Log) -> Iterator[LogTotal]:
    file, tested = log.given.file, text(log.header, "eval.model")
    for model, usage in mapping(log.header, "stats.model_usage").items():
        stated = {name: value for name in mapping(usage) if (value := number(usage, name))}
        for name, value in stated.items():
            found = total(number(sample.usages.get(model), name) for sample in log.samples)
            yield LogTotal(file.name, file.relpath, log.line, name, value, found, model)
        if model != tested:
            spent = ", ".join(f"{name} {value:g}" for name, value in stated.items() if "total" in name)
            log.given.note(log.line, f"calls to {model!r} ({spent}) are not counted as those of {tested!r}.")
