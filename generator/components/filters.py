"""The Jinja filters."""

import re
from collections.abc import Callable
from functools import lru_cache

from markupsafe import Markup

from generator.french.dates import format_date
from generator.french.markup import prose_html, verbatim_html
from generator.french.numbers import format_number, format_size
from generator.french.typography import typeset
from generator.french.words import capitalise, counted, join_list

# These patterns read HTML that Marbre wrote, in whose text `<` is always escaped.
_LINK_TAG = re.compile(r"</?a\b[^>]*>")
_CLIMBING = re.compile(r'(<a\b[^>]* href=")\.\./')
_FOLDER_LINK = re.compile(r'(<a\b[^>]* href="(?![a-zA-Z][\w+.-]*:|//)[^"#?]*/)(?=["#?])')
_JOINT = re.compile(r"(?<=[^\W_][_/])(?=[^\W_]{2})")


@lru_cache(maxsize=1024)
def inline(text: str) -> Markup:
    """A label or a definition, where backquotes mark code."""
    parts = re.split(r"`([^`]+)`", text)
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(part) if n % 2 else prose_html(part) for n, part in enumerate(parts))


def plain(text: str) -> str:
    """The text of `inline`, without its markup."""
    return re.sub(r"`([^`]+)`", r"\1", typeset(text))


def breakable(name: str) -> Markup:
    """A name that may wrap after its underscores and slashes."""
    return Markup("<wbr>").join(map(verbatim_html, _JOINT.split(name)))


def unlinked(html: str) -> Markup:
    """An article's HTML, to be put inside a link."""
    return Markup(_LINK_TAG.sub("", html))


def linked_from(html: str, root: str) -> Markup:
    """An article's HTML on a page at any depth, with links that also work between files."""
    return Markup(_CLIMBING.sub(rf"\g<1>{root}", _FOLDER_LINK.sub(r"\1index.html", html)))


FILTERS: dict[str, Callable[..., object]] = {
    "breakable": breakable,
    "capitalise": capitalise,
    "counted": counted,
    "date": format_date,
    "inline": inline,
    "integer": format_number,
    "isolate": lru_cache(maxsize=1024, typed=True)(verbatim_html),
    "join_list": join_list,
    "linked_from": linked_from,
    "size": format_size,
    "typo": typeset,
    "unlinked": unlinked,
}
