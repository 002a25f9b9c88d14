"""The tags that a model put in a text, which are often ill-formed."""

import re
from collections.abc import Collection, Mapping

from lxml import etree

from generator.answers.text import Unreadable, fenced, final_text
from generator.data_classes import immutable
from generator.readers.values import as_text

# A value that is properly closed may hold angle brackets, as in context="aged <18".
_VALUE = "|".join(rf"={mark}(?:(?!</)[^{mark}=\n]){{0,500}}+{mark}(?=[\s/>])" for mark in "\"'")
_TAG = re.compile(rf"<(/?)([^\W\d][\w.:-]*+)((?:{_VALUE}|[^<>\"]|\"[^\"<]*+\"|\")*+)>")
_CUT = re.compile(r"</?(?:[^\W\d][^<>]*+)?\Z")
_OPENING = re.compile(r"<([^\W\d][\w-]*+)")
# At the very end of the text, a closing tag without its bracket is one that was cut off.
_CLOSING = re.compile(r"</\s*+([^\W\d][\w-]*+)(?:\s*+>|(?![\w.:-]*+\s*+>|\Z))")
# The HTML parser forgives most, but gives `title`, `table` or `img` rules of their own.
_PREFIX = "x-"


@immutable
class Tag:
    """Names are in lower case. `text` is all the text inside, nested tags included."""

    name: str
    attributes: Mapping[str, str]
    text: str


def read_tags(answer: object, names: Collection[str] | None = None) -> list[Tag] | Unreadable:
    """The tags of an answer, or those of `names`, in order. An answer that ends inside one is cut off."""
    text = final_text(answer)
    if isinstance(text, Unreadable):
        return text
    text = "\n".join(block for block in fenced(text) if _TAG.search(block)) or text
    text = _with_closing_tags_mended(text)
    wanted = None if names is None else {name.lower() for name in names}
    marks = [mark for mark in _TAG.finditer(text) if wanted is None or mark[2].lower() in wanted]
    if _CUT.search(text) or (marks and not marks[-1][1] and not marks[-1][3].endswith("/")):
        return Unreadable("cut_off")
    if not marks:
        return Unreadable("no_tags")
    # libxml2's HTML parser expands no declared entity and loads no document type.
    parser = etree.HTMLParser(encoding="utf-8", no_network=True, recover=True, remove_comments=True)
    root = etree.fromstring(f"<body>{_as_html(text)}</body>".encode(), parser)
    tags = [
        Tag(
            name, {str(key): str(value) for key, value in element.items()}, as_text(element.xpath("string()"))
        )
        for element in root.iter("*")
        if (name := str(element.tag).removeprefix(_PREFIX)) != element.tag
    ]
    return [tag for tag in tags if wanted is None or tag.name in wanted]


def _with_closing_tags_mended(text: str) -> str:
    """Left as text, `</person.` or `</ person>` would join the name that it closes."""
    opened = {name.lower() for name in _OPENING.findall(text)}
    return _CLOSING.sub(lambda mark: f"</{mark[1]}>" if mark[1].lower() in opened else mark[0], text)


def _as_html(text: str) -> str:
    marks = list(_TAG.finditer(text))
    left_open = _left_open(marks)
    pieces, position, pending = [], 0, ""
    for index, mark in enumerate(marks):
        name = _PREFIX + mark[2].lower()
        between = text[position : mark.start()].replace("<", "&lt;")
        pieces += [between, pending, f"<{mark[1]}{name}{_attributes(mark[3])}>"]
        # A tag that is never closed ends at the next one, so that it does not swallow the text.
        position, pending = mark.end(), f"</{name}>" if index in left_open else ""
    pieces.append(text[position:].replace("<", "&lt;"))
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", "".join(pieces))


def _left_open(marks: list[re.Match[str]]) -> set[int]:
    opened: dict[str, list[int]] = {}
    for index, mark in enumerate(marks):
        stack = opened.setdefault(mark[2].lower(), [])
        if mark[1]:
            del stack[-1:]
        elif not mark[3].endswith("/"):
            stack.append(index)
    return {index for stack in opened.values() for index in stack}


def _attributes(written: str) -> str:
    """With straight quotation marks, all closed: one left open would swallow what follows."""
    written = re.sub(r'=\s*[“”]([^“”"]*)[“”]', r'="\1"', written)
    written = re.sub(r'(=\s*"[^"\s]*)(\s+[\w-]+="[^"\s/])', r'\1"\2', written)
    rest = re.sub(r"""=\s*("[^"]*"|'[^']*')""", "", written)
    unclosed = re.search(r"""=\s*(["'])""", rest)
    return written + (unclosed[1] if unclosed else "")
