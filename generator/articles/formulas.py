"""Formulas: LaTeX between dollar signs, turned into MathML when the site is built."""

import html
import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup
from mdit_py_plugins.dollarmath.index import math_block_dollar

from generator.articles.source import PLACEHOLDER

# A dollar that touches a word on its outer side, or a space on its inner side, is money or a variable.
_INLINE = re.compile(r"(?<![\w$])(\$\$?)(?![\s$])((?:\\.|[^$\\]){1,2000}?)(?<!\s)\1(?![\w$])", re.DOTALL)
_LAYOUT = re.compile(
    r"accent(under)?|column\w+|row\w+|depth|display(style)?|fence|form|height|largeop|linethickness|[lr]space"
    r"|math(size|variant)|(min|max)size|movablelimits|notation|scriptlevel|separator|stretchy|voffset|width"
)


class FormulaError(Exception):
    """A formula that cannot be set. The message says what to do."""


def formula_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("escape", "formula", _inline_formula)
    parser.block.ruler.before("fence", "math_block", math_block_dollar(allow_labels=False))


def _inline_formula(state: StateInline, silent: bool) -> bool:
    found = _INLINE.match(state.src, state.pos, state.posMax)
    # « {{ a }} $ » twice in a sentence is two sums of money.
    if not found or PLACEHOLDER.search(found[2]):
        return False
    if not silent:
        token = state.push("formula", "math", 0)
        token.markup, token.content = found[1], found[2]
    state.pos = found.end()
    return True


def formula_html(latex: str, *, display: bool) -> Markup:
    # Slow to import, and few articles need them.
    from xml.etree.ElementTree import tostring

    from latex2mathml.converter import convert_to_element

    if PLACEHOLDER.search(latex):
        raise FormulaError("a formula cannot hold an expression. For two braces, write { {.")
    try:
        math = convert_to_element(latex, display="block" if display else "inline")
    except Exception as error:  # the library's errors have no common base
        raise FormulaError(
            f"this formula is not valid LaTeX ({type(error).__name__}). Check its braces."
        ) from None
    for element in math.iter():
        if element.tag != "mtext" and re.match(r"\\[a-zA-Z]", element.text or ""):
            raise FormulaError(f"this formula has the unknown command {element.text}.")
        # The library leaves entities in its text, and would let \href and \style through.
        element.text = element.text and html.unescape(element.text)
        element.attrib = {name: value for name, value in element.attrib.items() if _LAYOUT.fullmatch(name)}
    written = Markup(tostring(math, encoding="unicode"))
    return Markup('<span class="formula" tabindex="0">{}</span>').format(written) if display else written
