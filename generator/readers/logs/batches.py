"""OpenAI and Anthropic batches: results, failures and requests, joined on `custom_id`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import field
from itertools import takewhile
from typing import Any

from generator.data_classes import immutable
from generator.readers.blocks import Block, Input, Record
from generator.readers.logs.shapes import (
    content,
    conversation,
    finish_reason,
    get,
    mapping,
    number,
    sequence,
    text,
)
from generator.readers.values import as_text


@immutable
class _File:
    given: Input
    format: str
    rows: list[Record] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    requests: list[tuple[int, str, str | None]] = field(default_factory=list)  # line, id, text sent

    @property
    def models(self) -> set[str]:
        return {row["model"] for row in self.rows if row["model"]}


def join_batches(blocks: list[tuple[Input, Block]]) -> Iterator[tuple[Input, Block]]:
    by_name: dict[str, _File] = {}
    for given, block in blocks:
        file = by_name.setdefault(given.file.name, _File(given, block.format))
        for record, line in zip(block.records, block.lines, strict=True):
            _add(file, record, line)
    files = list(by_name.values())
    _join_requests(files)
    named = [(file, _model_of_failures(file, files)) for file in files]
    for file, model in named:
        rows = [row for row in file.rows if row["model"] or model]
        lines = [line for line, row in zip(file.lines, file.rows, strict=True) if row["model"] or model]
        for row in rows:
            row["model"] = row["model"] or model
        yield file.given, Block(file.given.file, file.format, rows, lines)


def _add(file: _File, record: Record, line: int) -> None:
    item, request = text(record, "custom_id"), mapping(record, "body") or mapping(record, "params")
    if item is None:
        file.given.errors.error(
            "custom_id",
            file.given.file.relpath,
            line,
            "this row has no `custom_id`, so it is not from a batch. Remove it.",
        )
    elif request:
        sent = get(request, "messages") or get(request, "input") or get(request, "prompt")
        file.requests.append((line, item, conversation(sent)))
    else:
        fields = _anthropic(record) if "result" in record else _openai(record)
        if get(record, "response.body.choices[1]") is not None:
            file.given.note(1, "some requests have several choices, and only the first is read.")
        file.rows.append({**record, "id": item, **fields})
        file.lines.append(line)


def _openai(record: Record) -> Record:
    """The body is that of Chat Completions, of Responses or of the older Completions."""
    body, status = mapping(record, "response.body"), number(record, "response.status_code") or 200
    failure = get(record, "error") or get(body, "error")
    error = text(failure, "message") or text(failure) or (f"HTTP {status:g}" if status != 200 else None)
    message, parts = mapping(body, "choices[0].message"), sequence(body, "output")
    # What a model says on its way to the answer is no part of it.
    said = [part for part in parts if get(part, "type") == "message" and get(part, "phase") != "commentary"]
    calls = [
        get(call, "function.arguments")
        or get(call, "arguments")
        or get(call, "custom.input")
        or get(call, "input")
        for call in (
            *(sequence(message, "tool_calls") or filter(None, [message.get("function_call")])),
            *(part for part in parts if get(part, "type") in ("function_call", "custom_tool_call")),
        )
    ]
    words = content(message.get("content")) or content(get(body, "choices[0].text")) or conversation(said)
    pieces = [piece for holder in (message, *said) for piece in sequence(holder, "content")]
    refusal = text(message, "refusal")
    reason = text(body, "choices[0].finish_reason") or text(body, "incomplete_details.reason")
    if refusal or any(get(piece, "type") == "refusal" for piece in pieces):
        reason = "refusal"
    return {
        "model": text(body, "model"),
        "output": None if error else _answer(words or refusal, calls),
        "text": words,
        "finish_reason": finish_reason(reason),
        "error": error,
        "input_tokens": number(body, "usage.prompt_tokens") or number(body, "usage.input_tokens"),
        "output_tokens": number(body, "usage.completion_tokens") or number(body, "usage.output_tokens"),
    }


def _anthropic(record: Record) -> Record:
    kind, message = text(record, "result.type"), mapping(record, "result.message")
    failure = text(record, "result.error.error.message") or text(record, "result.error.message") or kind
    parts = sequence(message, "content")
    calls = [get(part, "input") for part in parts if get(part, "type") == "tool_use"]
    # After a tool that the service runs itself, such as a web search, only what follows is the answer.
    results = [
        rank for rank, part in enumerate(parts, 1) if (text(part, "type") or "").endswith("_tool_result")
    ]
    words = content(parts[max(results) :] if results else message.get("content"))
    # Cached input is counted apart from `input_tokens`.
    inputs = [
        number(message, f"usage.{part}input_tokens") or 0 for part in ("", "cache_read_", "cache_creation_")
    ]
    return {
        "model": text(message, "model"),
        "output": _answer(words, calls) if kind == "succeeded" else None,
        "text": words,
        "finish_reason": finish_reason(text(message, "stop_reason")),
        "error": None if kind == "succeeded" else failure or "failed",
        "input_tokens": sum(inputs) or None,
        "output_tokens": number(message, "usage.output_tokens"),
    }


def _answer(words: str | None, calls: list[Any]) -> str:
    """A model that calls a tool answers in its arguments. The words beside them stay in `text`."""
    return "\n".join(map(as_text, calls)) if calls else words or ""


def _join_requests(files: list[_File]) -> None:
    """Give each row the text that was sent, and refuse a request whose outcome is in no file."""
    outcomes = Counter(row["id"] for file in files for row in file.rows)
    sent: dict[str, set[str | None]] = defaultdict(set)
    for file in files:
        for line, item, request in file.requests:
            sent[item].add(request)
            if not outcomes[item]:
                message = (
                    f"the request {item!r} has neither a result nor a failure. Add the batch's error file."
                )
                file.given.errors.error("unanswered", file.given.file.relpath, line, message)
    for row in (row for file in files for row in file.rows if len(sent.get(row["id"], ())) == 1):
        (row["input"],) = sent[row["id"]]


def _model_of_failures(file: _File, files: list[_File]) -> str | None:
    """A failed request does not name its model: it is the one that has no answer to it."""
    failed = {row["id"] for row in file.rows if not row["model"]}
    if not failed or "model" in file.given.constants:
        return file.given.constants.get("model")
    if len(file.models) == 1:
        return min(file.models)
    others = [other for other in files if len(other.models) == 1 and other.format == file.format]
    answered = {
        row["model"] for other in others for row in other.rows if row["model"] and row["id"] in failed
    }
    others = [other for other in others if not other.models <= answered] or others
    closeness = [_shared_start(other.given.file.name, file.given.file.name) for other in others]
    closest = max(closeness, default=0)
    models = {min(other.models) for other, near in zip(others, closeness, strict=True) if near == closest}
    if len(models) == 1 and not file.models:
        return models.pop()
    line = next(line for line, row in zip(file.lines, file.rows, strict=True) if not row["model"])
    message = (
        "this failed request does not name its model, and no other file settles it. "
        "Give each model a folder, and read them with `files: raw/{model}/*.jsonl`."
    )
    file.given.errors.error("model", file.given.file.relpath, line, message)
    return None


def _shared_start(first: str, second: str) -> int:
    return len(list(takewhile(bool, map(str.__eq__, first, second))))
