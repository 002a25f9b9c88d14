"""What comes between an article's two `---` lines."""

import datetime
from dataclasses import replace

from generator.articles.expressions.interpreter import Interpreter
from generator.articles.expressions.syntax import parse
from generator.articles.expressions.values import BROKEN, AlreadyReportedError, ExpressionError
from generator.articles.model import KeyFigure, Rich
from generator.articles.source import MaskedText, Span
from generator.articles.writer import Writer
from generator.config.dates import parse_date
from generator.config.documents import Document, split_front_matter
from generator.data_classes import immutable
from generator.problems import Problems, suggest

KEYS = ("title", "date", "study", "summary", "kicker", "byline", "draft", "key_figures", "aliases", "scope")
_TRUTHS = {"true": True, "yes": True, "oui": True, "false": False, "no": False, "non": False}
_KEY_FIGURE = "a key figure is `- value: {{ item_count }}`, then `label: questions` under it."


def split(source: MaskedText, relpath: str, problems: Problems) -> tuple[Document, str, int] | None:
    """The front matter, the body, and the index of the body's first line."""
    found = Problems()
    parts = split_front_matter(source.text, relpath, found)
    problems.extend(
        replace(p, line=source.line(p.line - 1), message=source.restore(p.message)) for p in found
    )
    if parts is None:
        return None
    document, body, first = parts
    for line in source.text.split("\n")[: first - 1]:
        if line.lstrip().startswith("#"):
            source.split(line)  # an expression in a comment counts as read
    for index, span in enumerate(source.spans):
        if span.kind == "expression" and span.line < source.line(first - 1) + (not body):
            source.spans[index] = _unquoted(span)
    return document, body, first - 1


def _unquoted(span: Span) -> Span:
    """Inside a quoted YAML value, an author may have escaped the expression's own quotes."""
    if '\\"' in span.content or "''" in span.content:
        try:
            parse(span.content)
        except ExpressionError:
            return replace(span, content=span.content.replace('\\"', '"').replace("''", "'"))
    return span


@immutable(eq=False)
class FrontMatter:
    document: Document
    source: MaskedText
    writer: Writer

    def line(self, *keys: str | int) -> int:
        return self.source.line(self.document.line(*keys) - 1)

    def _error(self, message: str, *keys: str | int) -> None:
        self.writer.problems.error(self.writer.relpath, self.line(*keys), message)

    def check_keys(self, *, page: bool) -> None:
        for key in self.document.data:
            if key not in KEYS:
                self._error(f"unknown key {self.source.restore(key)!r}. {suggest(key, KEYS)}", key)
        examples = {"title": "Qui trie le mieux ?"} | ({} if page else {"date": "2026-12-01"})
        for key, example in examples.items():
            if self.document.data.get(key) in (None, ""):
                self._error(
                    f"`{key}` is missing. Add `{key}: {example}` between two `---` lines at the top.", key
                )

    def _text(self, value: object, *keys: str | int) -> str:
        if isinstance(value, str | None):
            return value or ""
        self._error(f"`{keys[-1]}` must be text. Put it in quotes if it starts with [ or {{.", *keys)
        return ""

    def setting(self, key: str) -> str:
        return self.source.restore(self._text(self.document.data.get(key), key)).strip()

    def prose(self, key: str) -> Rich:
        text = self._text(self.document.data.get(key), key)
        return self.writer.prose(self.source, text, self.line(key), title=key != "summary")

    def date(self) -> datetime.date | None:
        try:
            return parse_date(text) if (text := self.setting("date")) else None
        except ValueError as error:
            self._error(str(error), "date")
            return None

    def draft(self) -> bool:
        if (text := self.setting("draft").casefold() or "false") not in _TRUTHS:
            self._error(f"`draft` is true or false, not {text!r}.", "draft")
        return _TRUTHS.get(text, False)

    def enter_study(self) -> None:
        scope = self.writer.scope
        scope.study = self.setting("study") or None
        try:
            if scope.study in scope.library.unread:
                scope.unknown_study = True
            elif scope.study:
                scope.use(scope.study)
        except ExpressionError as error:
            self._error(str(error), "study")
            scope.unknown_study = True

    def define_aliases(self) -> None:
        """In order, so that each may use those above it."""
        aliases = self.document.data.get("aliases") or {}
        if not isinstance(aliases, dict):
            self._error("`aliases` holds one `name: expression` a line, indented under it.", "aliases")
            return
        for name, value in aliases.items():
            try:
                self.writer.scope.aliases[name] = self._alias(name, value)
            except (ExpressionError, AlreadyReportedError) as error:
                self.writer.report(error, self.line("aliases", name))
                self.writer.scope.aliases[name] = BROKEN

    def _alias(self, name: str, value: object) -> object:
        scope, line = self.writer.scope, self.line("aliases", name)
        if not name.isidentifier() or name.lower() in (
            "true",
            "false",
            "none",
            "and",
            "or",
            "not",
            "in",
            "if",
        ):
            raise ExpressionError(f"{name!r} cannot be an alias. Use letters, digits and _, and no keyword.")
        parts = self.source.split(value.strip()) if isinstance(value, str) else []
        if len(parts) != 1:
            raise ExpressionError(
                f"an alias is a model's name or one expression: `{name}: {{{{ accuracy.a }}}}`."
            )
        if isinstance(part := parts[0], Span):
            if part.kind != "expression":
                raise ExpressionError(part.content or f"the alias {name} is empty.")
            return Interpreter(scope, {}, part.line).run(part.content)
        known = scope.figures(scope.study).models if scope.study else ()
        if part in known and scope.own(part) is None:
            return scope.model(part)
        try:
            return Interpreter(scope, {}, line).run(part)
        except ExpressionError:
            if (hint := suggest(part, known)).startswith("Did"):
                raise ExpressionError(f"the study has no model {part!r}. {hint}") from None
            raise

    def declare_scope(self) -> None:
        if text := self.setting("scope").removeprefix("{{").removesuffix("}}"):
            source = f"scope({text})"
            declared = self.writer.evaluate(Span("expression", source, source, self.line("scope")))
            self.writer.record.scope = declared.scope

    def key_figures(self) -> tuple[KeyFigure, ...]:
        entries, found = self.document.data.get("key_figures") or [], []
        for place, entry in enumerate(entries if isinstance(entries, list) else [None]):
            if not isinstance(entry, dict) or "value" not in entry or not entry.keys() <= {"value", "label"}:
                self._error(_KEY_FIGURE, "key_figures", place)
                continue
            keys = {key: ("key_figures", place, key) for key in ("value", "label")}
            value, label = (self._text(entry.get(key), *path) for key, path in keys.items())
            found.append(self.writer.key_figure(self.source, value, label, self.line(*keys["value"])))
        return tuple(found)
