"""Reads the reply of an OpenAI-compatible endpoint, whose dialects differ."""

import json
import math
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from generator.collect.calls import UNFINISHED, Answer
from generator.collect.settings import Model
from generator.data_classes import immutable

_LONGEST_ERROR = 500
# OpenAI's codes come with HTTP 429 and Anthropic's words with 400, although no retry can help.
_NO_CREDIT = re.compile(
    "insufficient_quota|credit_balance_exhausted|billing_not_active|billing_hard_limit_reached"
    "|spend_limit_exceeded|organization_usage_limit_exceeded|credit balance is too low"
)


@immutable
class Reply:
    """`status` is that of the error, which a reply may carry in its body under HTTP 200. 0: no reply came."""

    answer: Answer
    status: int
    retry_after: float | None = None


def read_reply(status: int, body: bytes, headers: Mapping[str, str], latency: float, model: Model) -> Reply:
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
    if status != 200 or fault or finish in UNFINISHED or not (message or finish):
        stopped = f"the server ended the answer with {finish!r}" if finish in UNFINISHED else ""
        cause = " ".join((_cause(fault) or stopped or body.decode("utf-8", "replace")).split())
        code, wait = str(_mapping(fault).get("code")), _wait(headers)
        if status == 200:
            # An error that names no code is the provider's, and may pass: it is treated as a bad gateway.
            status = int(code) if len(code) == 3 and code.isascii() and code.isdigit() else 502
        details |= {"partial_output": output} if output else {}
        answer = Answer(None, "error", latency, revision, f"HTTP {status}: {cause}", details)
        if _NO_CREDIT.search(f"{code} {_mapping(fault).get('type')} {cause}"):
            return Reply(answer, 402)
        return Reply(answer, status, wait)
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


def _cause(fault: Any) -> str:
    """A gateway such as OpenRouter gives the provider's own error beside its message."""
    message = _text(_mapping(fault).get("message")) or _text(fault) or ""
    metadata = _mapping(_mapping(fault).get("metadata"))
    if not (raw := metadata.get("raw")):
        return message
    provider = _text(metadata.get("provider_name")) or "the provider"
    return f"{message} ({provider}: {_text(raw) or json.dumps(raw, ensure_ascii=False)})"


def _usage(usage: dict[str, Any], model: Model) -> dict[str, Any]:
    sent, received = _number(usage.get("prompt_tokens")), _output_tokens(usage)
    cost, priced = _number(usage.get("cost")), None
    if model.price and sent is not None and received is not None:
        priced = (sent * model.price.input + received * model.price.output) / 1e6
    if usage.get("is_byok") is True:
        # With the user's own key, `cost` is only the gateway's fee: the provider bills the rest.
        billed = _number(_mapping(usage.get("cost_details")).get("upstream_inference_cost"))
        billed = priced if billed is None else billed
        cost = None if billed is None else billed + (cost or 0)
    cost = priced if cost is None else cost
    found = {"input_tokens": sent, "output_tokens": received, "cost": cost and round(cost, 12)}
    return {name: value for name, value in found.items() if value is not None}


def _output_tokens(usage: dict[str, Any]) -> float | None:
    """Reasoning is billed as output. OpenAI counts it in `completion_tokens`; others only in the total."""
    sent, received, total = (
        _number(usage.get(f"{part}_tokens")) for part in ("prompt", "completion", "total")
    )
    if received is None:
        return None
    reasoning = _number(_mapping(usage.get("completion_tokens_details")).get("reasoning_tokens"))
    uncounted = 0 if sent is None or total is None else max(total - sent - received, 0)
    if reasoning is not None:
        return received + (reasoning if reasoning > received or uncounted >= reasoning else 0)
    # Cached input can also be missing from all but the total.
    return (
        received if any("cache" in name and count for name, count in usage.items()) else received + uncounted
    )


def _wait(headers: Mapping[str, str]) -> float | None:
    milliseconds = _seconds(headers.get("retry-after-ms"))
    return _seconds(headers.get("retry-after")) if milliseconds is None else milliseconds / 1000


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
