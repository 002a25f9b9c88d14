"""Reads the reply of an OpenAI-compatible endpoint, whose dialects differ."""

import json
import math
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from generator.collect.calls import Answer
from generator.collect.settings import Model

_LONGEST_ERROR = 500


@dataclass(frozen=True)
class Reply:
    """`status` is that of the error, which a reply may carry in its body under HTTP 200. 0: no reply came."""

    answer: Answer
    status: int
    retry_after: float | None = None


def read_reply(status: int, body: bytes, retry_after: str | None, latency: float, model: Model) -> Reply:
    try:
        data = _mapping(json.loads(body))
    except (ValueError, RecursionError):
        data = {}
    choices = data.get("choices")
    choice = _mapping(choices[0]) if isinstance(choices, list) and choices else {}
    message, finish = _mapping(choice.get("message")), _text(choice.get("finish_reason"))
    revision = _text(data.get("system_fingerprint")) or model.revision
    details = _usage(_mapping(data.get("usage")), model)
    if (served := _text(data.get("model"))) and served != model.id:
        details["served_model"] = served
    output, thinking = _content(message.get("content"))
    fault = data.get("error") or choice.get("error")
    if status != 200 or fault or finish == "error" or not (message or finish):
        code = str(_mapping(fault).get("code"))
        if status == 200:
            # An error that names no code is the provider's, and may pass: it is treated as a bad gateway.
            status = int(code) if len(code) == 3 and code.isascii() and code.isdigit() else 502
        if code == "insufficient_quota":
            status = 402
        cause = _text(_mapping(fault).get("message")) or _text(fault) or body.decode("utf-8", "replace")
        details |= {"partial_output": output} if output else {}
        error = f"HTTP {status}: {' '.join(cause.split())}"
        return Reply(Answer(None, "error", latency, revision, error, details), status, _seconds(retry_after))
    extras = {
        "refusal": _text(message.get("refusal")),
        "reasoning": _text(message.get("reasoning")) or _text(message.get("reasoning_content")) or thinking,
        "tool_calls": message.get("tool_calls"),
    }
    details |= {name: value for name, value in extras.items() if value}
    return Reply(Answer(output, finish, latency, revision, None, details), 200)


def shortened(error: str) -> str:
    """A proxy's error can be a whole web page."""
    return error if len(error) <= _LONGEST_ERROR else error[:_LONGEST_ERROR] + "…"


def _content(content: Any) -> tuple[str | None, str | None]:
    """The answer and the thinking, from a string, a null or a list of typed parts."""
    if not isinstance(content, list):
        return (content if content is None or isinstance(content, str) else json.dumps(content)), None
    parts = [_mapping(part) for part in content]
    texts = [part["text"] for part in parts if part.get("type") == "text" and _text(part.get("text"))]
    thoughts = [_content(part.get("thinking"))[0] or "" for part in parts if part.get("type") == "thinking"]
    return "".join(texts) if texts else None, "".join(thoughts)


def _usage(usage: dict[str, Any], model: Model) -> dict[str, Any]:
    sent, received = _number(usage.get("prompt_tokens")), _number(usage.get("completion_tokens"))
    cost = _number(usage.get("cost"))
    if cost is None and model.price and sent is not None and received is not None:
        cost = round((sent * model.price.input + received * model.price.output) / 1e6, 12)
    found = {"input_tokens": sent, "output_tokens": received, "cost": cost}
    return {name: value for name, value in found.items() if value is not None}


def _seconds(retry_after: str | None) -> float | None:
    """Retry-After is a number of seconds or a date (RFC 9110, section 10.2.3)."""
    if retry_after is None:
        return None
    try:
        return _number(float(retry_after))
    except ValueError:
        pass
    try:
        moment = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str | None:
    return value if isinstance(value, str) and value else None


def _number(value: Any) -> float | None:
    return value if type(value) in (int, float) and 0 <= value < math.inf else None
