"""One passage of inline Markdown, written as HTML for readers and as typed text for the audit."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from markdown_it.token import Token
from markupsafe import Markup

from generator.articles.expressions.printing import (
    derivation_of,
    origin_of,
    plain_text,
    text_of,
)
from generator.articles.expressions.values import (
    Block,
    Phrase,
    Quantity,
    Word,
)
from generator.articles.formulas import FormulaError, formula_html
from generator.articles.line import Line
from generator.articles.markdown import SAFE_SCHEMES, SCHEME, footnote_call_html, tag_html
from generator.articles.model import Rich
from generator.articles.sentences import CODE, FIGURE, NAME, DeclaredScope, Mark, Passage
from generator.articles.source import RESERVED, MaskedText
from generator.data_classes import immutable
from generator.figures.selection import Selection
from generator.french.markup import prose_html, raised_html, verbatim_html
from generator.french.typography import typeset

if TYPE_CHECKING:
    from generator.articles.writer import Writer

_MOST_OTHERS = 12
# A short name such as flan-t5-base stays on one line. A longer one must be free to wrap on a phone.
_UNBROKEN = re.compile(r"(?=.{,24}$)[A-Za-z][\w.]+(-[\w.]+)+")
_STRAY = re.compile(r"\{[{%]|\[\^[^\s\]]+\]")


@immutable(eq=False)
class Result:
    """An expression's value: None if it failed."""

    value: Phrase | Block | None
    line: int
    written: str = ""
    numbers: frozenset[float] = frozenset()
    scope: DeclaredScope | None = None


class Run:
    def __init__(self, writer: "Writer", source: MaskedText, passage: Passage) -> None:
        self._writer, self._source, self._passage = writer, source, passage
        self._out, self._line = Line(), passage.line
        self._links: list[Token] = []

    def finish(self) -> Rich:
        return self.close().rich()

    def close(self) -> Line:
        """Its line is not typeset yet, since words in it may still be highlighted."""
        self._writer.record.passages.append(self._passage)
        return self._out

    def tokens(self, tokens: Sequence[Token], content: str = "") -> None:
        # Markdown turns the line breaks inside a code span into spaces.
        spans = iter(
            re.findall(r"(?<![`\\])(`+)(?!`)(.+?)(?<!`)\1(?!`)", content, re.S) if "`" in content else ()
        )
        for token in tokens:
            match token.type:
                case "text" if self._links and self._links[-1].markup == "autolink":
                    self._code(Markup("{}"), token.content)
                case "text" | "text_special":
                    self._text(token.content)
                case "code_inline":
                    self._code(Markup("<code>{}</code>"), token.content)
                    self._move_to(self._line + next(spans, ("", ""))[1].count("\n"))
                case "softbreak" | "hardbreak":
                    if token.type == "hardbreak":
                        self._out.tag("<br>")
                    self.typed("\n")
                    self._move_to(self._line + 1)
                case "footnote_ref":
                    self._writer.record.footnote_lines.setdefault(token.meta["id"], self._line)
                    self._out.trim()
                    self._out.tag(footnote_call_html(token))
                case "formula":
                    self.formula(token.content, token.markup)
                case "image":
                    self._image(token)
                case _:
                    self._tag(token)

    def _offset(self) -> int | None:
        """Where the next text goes in the passage. Words in a link already lead somewhere: no highlight."""
        return None if self._links else len(self._passage.typed)

    def _move_to(self, line: int) -> None:
        self._line = line
        self._passage.move_to(line)

    def _error(self, message: str) -> None:
        self._writer.problems.error(self._writer.relpath, self._line, message)

    def typed(self, text: str) -> None:
        self._out.text(text, self._offset())
        self._passage.typed += RESERVED.sub("\ufffd", text)

    def _text(self, text: str) -> None:
        for part in self._source.split(text):
            if isinstance(part, str):
                if stray := _STRAY.search(part):
                    self._error(_stray(stray[0]))
                self.typed(part)
                continue
            self._move_to(part.line)
            if part.kind == "escape":
                self.typed(part.content)
            else:
                self.result(
                    Result(Phrase(()), part.line) if part.kind == "comment" else self._writer.evaluate(part)
                )
            self._move_to(part.line + part.written.count("\n"))

    def _code(self, template: Markup, content: str) -> None:
        text = self._source.restore(content)
        self._out.object(template.format(verbatim_html(text)), text, self._offset())
        self._passage.insert(CODE, text)

    def formula(self, latex: str, dollars: str) -> None:
        try:
            self._out.object(formula_html(latex, display=dollars == "$$"), latex)
            self._passage.insert(CODE, latex)
        except FormulaError as error:
            self._writer.problems.warning(
                self._writer.relpath, self._line, f"{error} Write \\$ for a dollar."
            )
            self._text(f"{dollars}{latex}{dollars}")

    def _tag(self, token: Token) -> None:
        if token.type == "link_open":
            self._links.append(token)
            scheme = SCHEME.match(str(token.attrs["href"]))
            if scheme and scheme[1] and scheme[1].lower() not in SAFE_SCHEMES:
                self._error(
                    f"a link cannot start with {scheme[0]!r}. Use https:, mailto: or a relative address."
                )
                token.attrs = {}
        elif token.type == "link_close":
            self._links.pop()
        self._out.tag(RESERVED.sub("", tag_html(token)))

    def _image(self, token: Token) -> None:
        address = str(token.attrs["src"])
        alt = self._writer.inline(self._source, token.children or [], Passage(self._line)).text
        if SCHEME.match(address):
            self._error(
                "pages load nothing from elsewhere. Put this image in content/static/ and write ../name.png."
            )
            return
        if not alt:
            message = (
                "this image has no description for those who cannot see it. Write one between its brackets."
            )
            self._writer.problems.warning(self._writer.relpath, self._line, message)
        self._out.object(Markup('<img src="{}" alt="{}" loading="lazy">').format(address, alt), alt)

    def result(self, result: Result) -> None:
        passage, start = self._passage, len(self._passage.typed)
        passage.scope = result.scope or passage.scope
        if not isinstance(phrase := result.value, Phrase):
            self._out.object(Markup('<span class="expression-error">{}</span>').format(result.written), "…")
            passage.insert(FIGURE, "…")
            passage.mark(Mark(result.line, failed=True, written=result.written, span=(start, start + 1)))
            return
        if not plain_text(phrase.pieces):
            self._out.trim()
            passage.trim()
            start = len(passage.typed)
        opening, closing = self._writer.watcher.around(self._unlinked(phrase))
        if opening:
            self._out.tag(opening)
        for piece in phrase.pieces:
            if isinstance(piece, str):
                self.typed(piece)
            elif isinstance(piece, Quantity):
                self._quantity(piece)
            elif isinstance(piece, Word):
                self._word(piece)
        if closing:
            self._out.tag(closing)
        origin, span = origin_of(phrase), (start, len(passage.typed))
        passage.mark(Mark(result.line, phrase.pieces, origin, result.numbers, False, result.written, span))

    def _unlinked(self, phrase: Phrase) -> list[str]:
        """What a phrase prints besides figures, which `figure_html` marks when they move."""
        linked = not self._links and any(isinstance(p, Quantity) and p.origin.cells() for p in phrase.pieces)
        return [plain_text([piece]) for piece in phrase.pieces if isinstance(piece, Word) or not linked]

    def _quantity(self, number: Quantity) -> None:
        text = text_of(number)
        if not number.origin.computed:
            self.typed(text)
            return
        html = raised_html(text)
        if cells := number.origin.cells():
            # A rank or a mean leads to its first cell; a gap or a ratio, to both.
            first, others = (
                cells[0],
                cells[1:] if len(cells) <= _MOST_OTHERS and number.unit != "rank" else [],
            )
            self._writer.record.cells += [first, *others]
            value = _stored(number, first)
            if self._links:
                html = Markup('<data value="{}" data-figure="{}">{}</data>').format(value, first.id, html)
            else:
                html = self._writer.figure_html(first, html, value, others, derivation_of(number))
        self._out.object(html, text, self._offset())
        self._passage.insert(FIGURE, text, number)

    def _word(self, word: Word) -> None:
        text = word.text if word.style == "verbatim" else typeset(word.text)
        html = verbatim_html(text, word.lang) if word.style == "verbatim" else prose_html(text)
        if word.style == "given":
            html = Markup('<span class="given" title="{}">{}</span>').format(typeset(word.reason), html)
        elif word.style == "verbatim" and _UNBROKEN.fullmatch(text):
            html = Markup('<span class="unbroken">{}</span>').format(html)
        self._out.object(html, text, self._offset())
        self._passage.insert(NAME if word.style == "verbatim" else CODE, text, word)


def _stored(number: Quantity, first: Selection) -> float:
    """A cell's own value goes out as chiffres.json has it."""
    cell = first.cell
    if cell and cell.value is not None and first.measure.exact(cell) == number.value:
        return cell.value
    return int(number.value) if number.value.denominator == 1 else round(float(number.value), 9)


def _stray(text: str) -> str:
    if text.startswith("["):
        return f"the footnote {text} is not defined. Add a line that starts with `{text}:`."
    return f"this {text} was not read as an expression. Close the ` before it, or write \\{text} to show it."
