"""A contributor's Markdown. A published notice can never be edited, so nothing in it may fail a build."""

from collections.abc import Sequence

from markdown_it.token import Token
from markupsafe import Markup

from generator.articles.line import Line
from generator.articles.markdown import SAFE_SCHEMES, SCHEME, plain_parser, set_html, tag_html, tidy_cell
from generator.articles.model import Rich
from generator.french.markup import verbatim_html


def render_notice(markdown: str) -> Rich:
    """No expressions, images or ids. Headings become bold paragraphs, and only full addresses are links."""
    parser, texts = plain_parser(), []
    tokens = parser.parse(markdown)
    for place, token in enumerate(tokens):
        if token.type == "inline":
            line = _line(token.children or [])
            heading = tokens[place - 1].type == "heading_open"
            set_html(token, f"<strong>{line.html}</strong>" if heading else line.html)
            texts.append(line.text)
        elif token.type in ("heading_open", "heading_close"):
            token.tag = "p"
        elif token.type in ("th_open", "td_open"):
            tidy_cell(token)
        elif token.type in ("fence", "code_block"):
            token.info = ""
            texts.append(" ".join(token.content.split()))
    return Rich(parser.renderer.render(tokens, parser.options, {}), " ".join(filter(None, texts)))


def _line(tokens: Sequence[Token]) -> Rich:
    line, linked = Line(), []
    for token in tokens:
        if token.type in ("text", "image"):
            line.text(token.content)
        elif token.type == "code_inline":
            line.object(Markup("<code>{}</code>").format(verbatim_html(token.content)), token.content)
        elif token.type in ("softbreak", "hardbreak"):
            line.text("\n")
        elif token.type == "link_open":
            scheme = SCHEME.match(href := str(token.attrs["href"]))
            linked.append(bool(scheme and (scheme[1] or "").lower() in SAFE_SCHEMES))
            token.attrs = {"href": href, "rel": "nofollow ugc"}
            line.tag(tag_html(token) if linked[-1] else "")
        elif token.type != "link_close" or linked.pop():
            line.tag(tag_html(token))
    return line.rich()
