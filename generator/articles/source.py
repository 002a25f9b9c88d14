"""Swaps each expression for a placeholder, so that neither YAML nor Markdown can read it."""

import re
from typing import Literal

from generator.data_classes import immutable
from generator.problems import Problems

# Noncharacters: unlike private-use characters, no Markdown entity can produce them.
PLACEHOLDER = re.compile("\ufdd0([0-9]{1,9})\ufdd1")
RESERVED = re.compile("[\ufdd0-\ufdef\ud800-\udfff]")

_LONGEST = 20_000
_START = re.compile(
    r"(?P<fence>^[ >]*(?:(?:[-+*]|\d+\.) +)?(?P<run>`{3,}(?=[^`\n]*$)|~{3,}))"
    r"|(?P<escaped>\\\{[{%#])|\\.|(?P<ticks>`+)|\{\{|\{%|\{#(?=\s)",
    re.MULTILINE,
)
_INSIDE = re.compile(r"""\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\{\{|[{}`"']""", re.DOTALL)
_STATEMENT = re.compile(r"\{%(?:(?:(?!\{%)[^\n])*?%\})?")
_UNCLOSED = "this {{ is never closed. End it with }} and check its quotes, or write \\{{ to show the braces."
_NO_STATEMENTS = (
    "articles hold expressions, {{ … }}, and no statements. For a short name use `aliases:`, "
    'for a choice "…" if condition else "…", and for a loop a macro in templates/.'
)


def single_spaced(text: str) -> str:
    """No-break spaces stay."""
    return re.sub(r"[ \t\n]+", " ", text) if "\n" in text or "  " in text or "\t" in text else text


@immutable(eq=False)
class Span:
    """`content` is an expression's source, the text that an escape stands for, or a fault's message."""

    kind: Literal["expression", "comment", "escape", "fault"]
    written: str
    content: str
    line: int


class MaskedText:
    """Text with placeholders. `line()` undoes the shift that expressions of several lines cause."""

    def __init__(self, text: str, first_line: int = 1) -> None:
        self.original = text = RESERVED.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))
        self.first_line = line = first_line
        self.spans: list[Span] = []
        self._lines = [first_line]
        self._seen: set[int] = set()
        parts, done, position = [], 0, 0
        while start := _START.search(text, position):
            if start["fence"] or start["ticks"] or (start[0][0] == "\\" and not start["escaped"]):
                position = _end_of_code(text, start)
                continue
            line = self._count(text[done : start.start()], line)
            span = _span(text, start, line)
            parts += [text[done : start.start()], f"\ufdd0{len(self.spans)}\ufdd1"]
            self.spans.append(span)
            line += span.written.count("\n")
            done = position = start.start() + len(span.written)
        self._count(text[done:], line)
        self.text = "".join([*parts, text[done:]])

    def _count(self, text: str, line: int) -> int:
        breaks = text.count("\n")
        self._lines += range(line + 1, line + breaks + 1)
        return line + breaks

    def line(self, index: int) -> int:
        """The file's line for a line of `text`, counted from 0."""
        return self._lines[max(0, min(index, len(self._lines) - 1))]

    def split(self, text: str) -> list[str | Span]:
        parts = PLACEHOLDER.split(text)
        found = (
            self._take(part) if place % 2 else RESERVED.sub("\ufffd", part)
            for place, part in enumerate(parts)
        )
        return [part for part in found if part]

    def restore(self, text: str) -> str:
        return "".join(part if isinstance(part, str) else part.written for part in self.split(text))

    def _take(self, digits: str) -> str | Span:
        if (index := int(digits)) >= len(self.spans):
            return "\ufffd"
        self._seen.add(index)
        return self.spans[index]

    def excuse(self, *, before: int) -> None:
        """Do not report the expressions above this line as unread: their key has an error of its own."""
        self._seen |= {index for index, span in enumerate(self.spans) if span.line < before}

    def report_unread(self, relpath: str, problems: Problems) -> None:
        """Report each expression that was never evaluated, since a check there would pass in silence."""
        for index, span in enumerate(self.spans):
            if index not in self._seen and span.kind in ("expression", "fault"):
                message = (
                    "this expression is never evaluated: it is in a link's address or title, a footnote that "
                    "nothing calls, or a table cell beyond the last column. Move it or remove it."
                )
                problems.error(relpath, span.line, message)


def _end_of_code(text: str, start: re.Match[str]) -> int:
    """Where the code that opens here ends, so that braces inside it are not taken for expressions."""
    if run := start["run"]:
        closing = re.compile(rf"^[ >]*{run}{run[0]}*[ \t]*$", re.MULTILINE).search(text, start.end())
        return closing.end() if closing else len(text)
    if ticks := start["ticks"]:
        ends = rf"(?<!`){ticks}(?!`)|(\n[ \t>]*(?:\n|[-+*#|]+ |\d+\. |```))"
        closing = re.compile(ends).search(text, start.end(), start.end() + _LONGEST)
        if closing and not closing[1]:
            return closing.end()
    return start.end()


def _span(text: str, start: re.Match[str], line: int) -> Span:
    if start["escaped"]:
        return Span("escape", start[0], start[0][1:], line)
    if start[0] == "{%":
        statement = _STATEMENT.match(text, start.start())
        return Span("fault", statement[0] if statement else start[0], _NO_STATEMENTS, line)
    if start[0] == "{#":
        if (end := text.find("#}", start.end(), start.end() + _LONGEST)) < 0:
            return Span("fault", start[0], "this comment is never closed. End it with #}.", line)
        return Span("comment", text[start.start() : end + 2], "", line)
    depth = 0
    for token in _INSIDE.finditer(text, start.end(), start.end() + _LONGEST):
        if token[0] == "}" and depth == 0 and text.startswith("}}", token.start()):
            source = re.sub(r"^-(?=\s)|(?<=\s)-\Z", "", text[start.end() : token.start()])
            return Span("expression", text[start.start() : token.start() + 2], source, line)
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if depth < 0 or token[0] in ("{{", "`", '"', "'"):
            break
    return Span("fault", start[0], _UNCLOSED, line)
