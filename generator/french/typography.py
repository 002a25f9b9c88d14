"""French typography for prose. It is never given code or a model's text, and it leaves addresses alone."""

import re
from functools import cache

from generator.french.numbers import MINUS, NARROW_NBSP, NBSP

# Unicode keeps noncharacters for a program's own use. An article's text is typeset a paragraph at a time,
# with one of these standing for each thing that is not text.
TAG = "\ufdd2"  # the start or end of emphasis or of a link
OBJECT = "\ufdd3"  # code, or a computed value
_ADDRESS = "\ufdd4"

ADDRESS = re.compile(
    r"(?<![\w.+-])(?:(?:[a-z][a-z0-9+.-]*://|www\.|mailto:|doi:)[^\s<>«»\"\ufdd0-\ufdef]*[\w/=#]"
    r"|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)"
)
_ADDRESS_SIGNS = ("://", "www.", "mailto:", "doi:", "@")
ORDINAL = re.compile(
    r"(?<![\w.,/-])([0-9]+|[IVX]{2,}|I(?=er)|[VX](?=e ))(ers?|res?|es?|nde?s?|(?<=2)des?)(?![\w-])"
)

_SPACE = f"[ \n{NBSP}{NARROW_NBSP}]"
_ENDS = rf"(?={TAG}*(?:[\s»)\],.]|$))"
# Each rule starts with the signs that it needs. Most texts have few, and are spared the other searches.
_RULES = (
    ('"“', r'["“](?<![\w=].)([^"“”]+)["”](?!\w)', r"«\1»"),
    ("«", rf"«{_SPACE}*", f"«{NBSP}"),
    ("»", rf"(?<!{_SPACE}){_SPACE}*»", f"{NBSP}»"),
    (";!?", rf"(?<=[^\s(\[;!?]){_SPACE}*([;!?]+){_ENDS}", rf"{NARROW_NBSP}\1"),
    (":", rf"(?<=[^\s:]){_SPACE}*:{_ENDS}", f"{NBSP}:"),
    ("%‰€", rf"(?<=[0-9{OBJECT}{TAG}]){_SPACE}*([%‰€])(?!\w)", rf"{NBSP}\1"),
    (" ", r" (?<=[0-9] )(?=[0-9]{3}(?![0-9]))", NARROW_NBSP),
    ("-", rf"-(?<![^\s(\[{TAG}]-)(?<![\w{OBJECT}]{TAG}-)(?=[0-9{OBJECT}])", MINUS),
    ("§°", r"(?<=§) |(?<=[nN]°) ", NBSP),
)
_compiled = cache(re.compile)


def typeset(text: str) -> str:
    """No-break spaces, guillemets, apostrophes, an ellipsis and a true minus. It is idempotent."""
    text = text.replace(_ADDRESS, "\ufffd")
    addresses = ADDRESS.findall(text) if any(map(text.__contains__, _ADDRESS_SIGNS)) else []
    if not addresses:
        return _with_rules(text)
    parts = zip(_with_rules(ADDRESS.sub(_ADDRESS, text)).split(_ADDRESS), [*addresses, ""], strict=True)
    return "".join(part + address for part, address in parts)


def _with_rules(text: str) -> str:
    text = text.replace("'", "’").replace("...", "…")
    for signs, pattern, replacement in _RULES:
        for sign in signs:
            if sign in text:
                text = _compiled(pattern).sub(replacement, text)
                break
    return text
