"""The blocks of an article: paragraphs, components, headings, callouts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from markdown_it.token import Token
from markupsafe import Markup

from generator.articles.expressions.printing import BLOCK_IN_SENTENCE, plain_text
from generator.articles.expressions.values import Block, Phrase
from generator.articles.inline import Result, Run
from generator.articles.line import Highlight, Line
from generator.articles.markdown import article_parser, set_html, tidy_cell
from generator.articles.model import Heading, Rich
from generator.articles.sentences import Passage
from generator.articles.source import PLACEHOLDER, MaskedText, Span
from generator.articles.writer import Writer
from generator.french.words import slug
from generator.problems import suggest

CALLOUTS = {"note": "À noter", "warning": "Avertissement", "method": "Méthode"}
# The ids of the page around an article.
_LAYOUT_IDS = (
    *("contenu", "sommaire", "notes", "sources", "citer", "citation", "corrections", "a-savoir"),
    *("panel", "panel-facts", "panel-label"),
)
_CALLOUT = Markup('<div class="callout callout-{}" role="note">\n')
_CALLOUT_LINE = Markup('<p class="callout-{}">{}</p>\n')
_CAPTIONED = Markup('<figure class="image">{}<figcaption>{}</figcaption></figure>\n')
_LABEL = re.compile(r"([^`]+?)\s::\s")
_OWN_ANCHOR = re.compile(r"\s*\{#([\w-]+)\}$")
_HEADING = Markup(
    '{}{} <a class="anchor" href="#{}" aria-label="Lien vers cette section" data-pagefind-ignore></a>'
)


class Body:
    def __init__(self, writer: Writer, source: MaskedText, text: str, offset: int) -> None:
        """`text` is the part of the source that starts at its line `offset`, counted from 0."""
        self._writer, self._source, self._text, self._offset = writer, source, text, offset
        self._anchors = set(_LAYOUT_IDS)
        self._line, self._quotations = source.line(offset), 0
        self._previous: Passage | None = None
        self._headings: dict[str, Passage] = {}  # those in force, by tag
        self._lines: dict[Passage, tuple[Token, Line]] = {}
        self._env: dict[str, Any] = {}
        self._tokens = article_parser().parse(text, self._env)
        self.contents: list[Heading] = []

    def write(self) -> None:
        """Evaluate every expression, and record every passage."""
        tokens = self._tokens
        for place, token in enumerate(tokens):
            if token.map:
                self._line = self._source.line(self._offset + token.map[0])
            if token.type == "inline":
                self._inline(tokens[place - 1], token, tokens[place + 1])
            else:
                self._block(token)
        self._report_unused(self._env.get("footnotes", {}).get("refs", {}))

    def html(self, highlights: Mapping[Passage, Sequence[Highlight]]) -> str:
        for passage, (inline, line) in self._lines.items():
            set_html(inline, line.html(highlights.get(passage, ())))
        parser = article_parser()
        return str(parser.renderer.render(self._tokens, parser.options, self._env))

    def _block(self, token: Token) -> None:
        if token.type in ("fence", "code_block"):
            token.content, self._previous = self._source.restore(token.content), None
        elif token.type in ("th_open", "td_open"):
            tidy_cell(token)
        elif token.type in ("blockquote_open", "blockquote_close"):
            self._quotations += token.nesting
        elif token.type == "footnote_open":
            # An inline footnote has no line of its own.
            self._line = self._writer.record.footnote_lines.get(token.meta["id"], self._line)
            self._previous = None
        elif token.type == "container_callout_open":
            self._callout(token)
        elif token.type == "math_block":
            run = Run(self._writer, self._source, Passage(self._line))
            run.formula(token.content.strip(), "$$")
            token.type, token.content = "html_block", f"<p>{run.finish().html}</p>\n"

    def _inline(self, opening: Token, inline: Token, closing: Token) -> None:
        passage = Passage(self._line, quoted=self._quotations > 0, headings=tuple(self._headings.values()))
        passage.title = opening.type == "th_open"
        if opening.type == "heading_open":
            self._heading(opening, inline, closing)
        elif opening.type == "paragraph_open" and not PLACEHOLDER.sub("", inline.content).strip():
            self._expressions(opening, inline, closing, passage)
        else:
            run, written = Run(self._writer, self._source, passage), inline.children or []
            run.tokens(written, inline.content)
            self._previous, line = passage, run.close()
            if title := _caption(opening, written):
                caption = self._writer.prose(self._source, title, self._line)
                set_html(inline, _CAPTIONED.format(Markup(line.html()), Markup(caption.html)))
                opening.hidden = closing.hidden = True
            else:
                self._lines[passage] = inline, line

    def _expressions(self, opening: Token, inline: Token, closing: Token, passage: Passage) -> None:
        """A paragraph of expressions alone may be blocks, or checks of the sentence before."""
        parts = [self._evaluated(part) for part in self._source.split(inline.content)]
        results = [part for part in parts if isinstance(part, Result)]
        blocks = [result for result in results if isinstance(result.value, Block)]
        prints = any(isinstance(r.value, Phrase) and plain_text(r.value.pieces) for r in results)
        if blocks and prints:
            self._writer.problems.error(self._writer.relpath, blocks[0].line, BLOCK_IN_SENTENCE)
        run = Run(self._writer, self._source, passage)
        for part in parts:
            if isinstance(part, str):
                run.typed(part)
            elif part not in blocks:
                run.result(part)
        written = run.finish()
        if not written.html and not blocks and self._previous:
            self._previous.scope = passage.scope or self._previous.scope
            for _, mark in passage.marks:
                self._previous.mark(replace(mark, span=(len(self._previous.typed),) * 2))
            passage.marks.clear()
        else:
            self._previous = None if blocks else passage
        opening.hidden = closing.hidden = opening.hidden or bool(blocks) or not written.html
        made = [f"{block.value.html}\n" for block in blocks if isinstance(block.value, Block)]
        set_html(inline, "".join([*made, written.html]))

    def _evaluated(self, part: str | Span) -> str | Result:
        if isinstance(part, str):
            return part
        if part.kind in ("comment", "escape"):
            return part.content
        return self._writer.evaluate(part, blocks=True)

    def _heading(self, opening: Token, inline: Token, closing: Token) -> None:
        """`## Label :: Title {#anchor}`. The page's title is its only first-level heading."""
        own = _OWN_ANCHOR.search(inline.content)
        text = inline.content[: own.start()] if own else inline.content
        cut = _LABEL.match(text)
        label = self._writer.prose(self._source, cut[1], self._line, title=True) if cut else Rich()
        if cut or own:
            title = self._writer.prose(self._source, text[cut.end() if cut else 0 :], self._line, title=True)
        else:
            title = self._writer.inline(self._source, inline.children or [], Passage(self._line, title=True))
        self._previous = heading = self._writer.record.passages[-1]
        self._headings = {tag: above for tag, above in self._headings.items() if tag < max(opening.tag, "h2")}
        heading.headings = tuple(self._headings.values())
        self._headings[max(opening.tag, "h2")] = heading
        if own and own[1] in self._anchors:
            message = f"the anchor {own[1]!r} is already taken on this page. Choose another."
            self._writer.problems.error(self._writer.relpath, self._line, message)
        anchor = self._unique(own[1] if own else slug(title.text, 80) or "section")
        opening.tag = closing.tag = max(opening.tag, "h2")
        opening.attrSet("id", anchor)
        above = Markup('<span class="section-label">{}</span> ').format(Markup(label.html)) if label else ""
        set_html(inline, _HEADING.format(above, Markup(title.html), anchor))
        self.contents.append(Heading(int(opening.tag[1]), anchor, title.text, label.text))

    def _unique(self, wanted: str) -> str:
        wanted = f"section-{wanted}" if re.match(r"(note|appel)-[0-9]", wanted) else wanted
        anchor, number = wanted, 1
        while anchor in self._anchors:
            number += 1
            anchor = f"{wanted}-{number}"
        self._anchors.add(anchor)
        return anchor

    def _callout(self, token: Token) -> None:
        kind, _, title = token.info.strip().partition(" ")
        problems, relpath = self._writer.problems, self._writer.relpath
        if kind not in CALLOUTS:
            problems.error(
                relpath,
                self._line,
                f"there is no callout {self._source.restore(kind)!r}. {suggest(kind, CALLOUTS)}",
            )
            kind = "note"
        end = token.map[1] if token.map else 0
        if not re.fullmatch(r"[\s>]*:{3,}\s*", "".join(self._text.split("\n")[end : end + 1])):
            problems.error(relpath, self._line, "this callout is never closed. End it with a `:::` line.")
        cut = _LABEL.match(title := title.strip() or CALLOUTS[kind])
        parts = {"title": cut[1], "heading": title[cut.end() :]} if cut else {"title": title}
        html = _CALLOUT.format(kind)
        for part, text in parts.items():
            written = self._writer.prose(self._source, text, self._line, title=True)
            html += _CALLOUT_LINE.format(part, Markup(written.html))
        token.type, token.content = "html_block", str(html)

    def _report_unused(self, footnotes: dict[str, int]) -> None:
        for label in (label[1:] for label, number in footnotes.items() if number < 0):
            line = self._source.line(self._offset + self._text.partition(f"[^{label}]:")[0].count("\n"))
            message = f"nothing calls the footnote [^{label}], so it is not shown. Call it or remove it."
            self._writer.problems.warning(self._writer.relpath, line, message)


def _caption(opening: Token, written: Sequence[Token]) -> str:
    """An image alone in its paragraph takes its title as a caption."""
    is_alone = opening.type == "paragraph_open" and len(written) == 1 and written[0].type == "image"
    return str(written[0].attrs.get("title", "")) if is_alone else ""
