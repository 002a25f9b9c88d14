"""Evaluates an article's expressions, writes its passages, and keeps what the audit will need."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from functools import partial
from typing import NoReturn

from markdown_it.token import Token
from markupsafe import Markup

from generator.articles.component_calls import ComponentCalls
from generator.articles.expressions.interpreter import Function, Interpreter
from generator.articles.expressions.logic import listed_names
from generator.articles.expressions.printing import (
    BLOCK_IN_SENTENCE,
    phrase_of,
)
from generator.articles.expressions.scope import Scope
from generator.articles.expressions.values import (
    AlreadyReportedError,
    Block,
    ExpressionError,
    Phrase,
)
from generator.articles.inline import Result, Run
from generator.articles.markdown import plain_parser
from generator.articles.model import Attachment, KeyFigure, Rich
from generator.articles.moved_values import Watcher
from generator.articles.sentences import DeclaredScope, Passage
from generator.articles.source import MaskedText, Span
from generator.components.interface import Components, FigureHtml
from generator.data_classes import immutable, mutable
from generator.figures.selection import Selection
from generator.problems import ProblemError, Problems, suggest


@mutable
class Record:
    """What an article's rendering has met so far."""

    passages: list[Passage] = field(default_factory=list)
    components: list[tuple[Span, list[Selection]]] = field(default_factory=list)
    cells: list[Selection] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    file_names: set[str] = field(default_factory=lambda: {"index.html"})
    footnote_lines: dict[int, int] = field(default_factory=dict)
    scope: DeclaredScope | None = None  # the whole article's


@immutable(eq=False)
class Writer:
    relpath: str
    scope: Scope
    components: Components
    figure_html: FigureHtml
    problems: Problems
    record: Record = field(default_factory=Record)
    watcher: Watcher = field(default_factory=Watcher)

    def evaluate(self, span: Span, *, blocks: bool = False) -> Result:
        self.watcher.enter(span.line, span.written, self.scope.used)
        owners: dict[int, str] = {}
        scopes: list[DeclaredScope] = []

        def argument(value: object) -> Markup:
            about = owners.get(id(value), "")
            return self._argument(value, Passage(span.line, card=True, about=about, exhibit=context.cells))

        def scope(measure: object = None, **at: object) -> Phrase:
            scopes.append(self.declared_scope(measure, at))
            return Phrase(())

        context: ComponentCalls = ComponentCalls(self.scope, argument, self.record.file_names)
        bound = context.bound(self.components) if blocks else dict.fromkeys(self.components, _no_block)
        calls = {name: partial(_noting_comments, function, owners) for name, function in bound.items()}
        interpreter = Interpreter(self.scope, {**calls, "scope": scope}, span.line)
        try:
            if span.kind == "fault":
                raise ExpressionError(span.content)
            value = interpreter.run(span.content)
            printed = value if isinstance(value, Block) else phrase_of(value)
        except (ExpressionError, AlreadyReportedError, ProblemError) as error:
            self.report(error, span.line)
            return Result(None, span.line, span.written)
        if isinstance(value, Block):
            self.record.components.append((span, context.cells))
            self.record.cells.extend(context.cells)
            self.record.attachments.extend(context.attachments())
        return Result(
            printed, span.line, span.written, frozenset(interpreter.numbers), next(iter(scopes), None)
        )

    def declared_scope(self, measure: object, named: Mapping[str, object]) -> DeclaredScope:
        at = {dimension: ", ".join(listed_names(value)[0]) for dimension, value in named.items()}
        if isinstance(measure, Selection):
            narrowed = measure.narrow(at)
            return DeclaredScope(narrowed, narrowed.at)
        if measure is not None or not at:
            raise ExpressionError('a scope is a measure, as recall(label="oui"), or a value, as langue="fr".')
        measures = self.scope.figures(self.scope.use(None)).measures.values()
        for dimension, value in at.items():
            known = {held for found in measures for held in found.dimensions.get(dimension, ())}
            if value not in known:
                names = known or {name for found in measures for name in found.dimensions}
                hint = suggest(value if known else dimension, names)
                raise ExpressionError(f"no measure has a {dimension} {value!r}. {hint}")
        return DeclaredScope(None, at)

    def report(self, error: Exception, line: int) -> None:
        if isinstance(error, ExpressionError):
            self.problems.error(self.relpath, error.line or line, str(error))
        elif isinstance(error, ProblemError):
            self.problems.extend(error.problems)

    def prose(self, source: MaskedText, text: str, line: int, *, title: bool = False) -> Rich:
        """One line of Markdown, such as a title or a caption."""
        return self.inline(source, _parsed(text), Passage(line, title=title), text)

    def key_figure(self, source: MaskedText, value: str, label: str, line: int) -> KeyFigure:
        """One sentence in two parts: a check or a computed value in either stands behind both."""
        passage = Passage(line, card=True)
        first = self.inline(source, _parsed(value), passage)
        self.record.passages.pop()
        passage.typed += " "
        return KeyFigure(first, self.inline(source, _parsed(label), passage))

    def inline(
        self, source: MaskedText, tokens: Sequence[Token], passage: Passage, content: str = ""
    ) -> Rich:
        run = Run(self, source, passage)
        run.tokens(tokens, content)
        return run.finish()

    def _argument(self, value: object, passage: Passage) -> Markup:
        if not isinstance(value, str):
            run = Run(self, MaskedText(""), passage)
            run.result(Result(phrase_of(value), passage.line))
            return Markup(run.finish().html)
        source = MaskedText(value, getattr(value, "line", passage.line))
        passage.line = source.first_line
        rich = self.inline(source, _parsed(source.text), passage, source.text)
        source.report_unread(self.relpath, self.problems)
        return Markup(rich.html)


def _parsed(text: str) -> list[Token]:
    return plain_parser().parseInline(text)[0].children or []


def _noting_comments(
    component: Function, owners: dict[int, str], /, *values: object, **named: object
) -> object:
    """A comment on a card is about that card's model, even if it does not name it."""
    if isinstance(comments := named.get("comments"), dict):
        owners |= {id(text): str(name) for name, text in comments.items()}
    return component(*values, **named)


def _no_block(*values: object, **named: object) -> NoReturn:
    raise ExpressionError(BLOCK_IN_SENTENCE)
