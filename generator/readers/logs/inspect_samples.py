"""One sample of an Inspect log: its call, its usage and its scores."""

import math
from typing import Any

from generator.data_classes import immutable
from generator.readers.blocks import Input, Record
from generator.readers.logs.shapes import (
    content,
    conversation,
    digest,
    finish_reason,
    get,
    mapping,
    number,
    sequence,
    text,
)
from generator.readers.logs.totals import total
from generator.readers.values import as_text

Scorer = tuple[str, str]  # its name, and the key within its value when that is an object

_MARKS = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
_WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}


@immutable
class Sample:
    line: int
    item: str
    fields: Record
    usage: Record  # that of the model under test
    usages: Record  # as logged, by model, graders included
    scores: dict[Scorer, float | None]
    marks: dict[Scorer, str]
    invalidated: bool


def read_sample(given: Input, line: int, sample: Any, model: str | None) -> Sample:
    if get(sample, "id") is None:
        raise given.refusal(line, "this sample has no id, so this is not an Inspect log as expected.")

    def attached(value: str | None) -> Any:
        key = (value or "").removeprefix("attachment://")
        return mapping(sample, "attachments").get(key, value) if key != value else value

    fields = {
        "id": get(sample, "id"),
        "repeat": get(sample, "epoch") or 1,
        "input": attached(conversation(get(sample, "input"))),
        "output": attached(content(get(sample, "output.choices[0].message.content"))),
        "gold": get(sample, "target"),
        "error": text(sample, "error.message") or text(sample, "output.error"),
        "finish_reason": finish_reason(text(sample, "output.choices[0].stop_reason")),
        "metadata": mapping(sample, "metadata"),
    }
    fields["log_item"] = digest([fields["input"], fields["gold"]])
    marks = {
        (name, key): mark
        for name, score in mapping(sample, "scores").items()
        for key, mark in marks_of(score).items()
    }
    # Old logs only give the usage of a sample's last call.
    usages = {model or "": get(sample, "output.usage")} | mapping(sample, "model_usage")
    return Sample(
        line,
        as_text(fields["id"]),
        fields,
        _usage_of(usages[model or ""]) | {"latency": _latency(sample, model)},
        usages,
        {scorer: score_of(given, scorer[0], mark) for scorer, mark in marks.items()},
        {scorer: as_text(mark) for scorer, mark in marks.items()},
        get(sample, "invalidation") is not None,
    )


def _usage_of(usage: Any) -> Record:
    """Inspect counts cached input apart from `input_tokens`."""
    inputs = [number(usage, f"input_tokens{part}") for part in ("", "_cache_read", "_cache_write")]
    return {
        "input_tokens": total(inputs),
        "output_tokens": number(usage, "output_tokens"),
        "cost": number(usage, "total_cost"),
    }


def _latency(sample: Any, model: str | None) -> float | None:
    events = (event for event in sequence(sample, "events") if isinstance(event, dict))
    calls = [event for event in events if event.get("event") == "model" and event.get("model") == model]
    times = total(number(call, "output.time") for call in calls) if calls[1:] else None
    return times or number(sample, "output.time")


def marks_of(score: Any) -> dict[str, Any]:
    value = get(score, "value")
    return value if isinstance(value, dict) else {"": value}


def score_of(given: Input, scorer: str, mark: Any) -> float | None:
    """Where Inspect would count a mark that it cannot read as zero, the sample is set aside."""
    if mark is None or isinstance(mark, int | float):
        value = number(mark)
        return None if value is None else float(value)
    if isinstance(mark, str):
        if mark in _MARKS or mark.lower() in _WORDS:
            return _MARKS[mark] if mark in _MARKS else _WORDS[mark.lower()]
        try:
            if math.isfinite(value := float(mark)):
                return value
        except ValueError:
            pass
    given.note(1, f"some scores of {scorer!r} are neither marks nor numbers. Their samples are set aside.")
    return None
