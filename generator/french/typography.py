"""French typography for prose. It is never given code or a model's text, and it leaves addresses alone."""

import re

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
ORDINAL = re.compile(
    r"(?<![\w.,/-])([0-9]+|[IVX]{2,}|I(?=er)|[VX](?=e ))(ers?|res?|es?|nde?s?|(?<=2)des?)(?![\w-])"
)

_SPACE = f"[ \n{NBSP}{NARROW_NBSP}]"
_ENDS = rf"(?={TAG}*(?:[\s»)\],.]|$))"
_RULES = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"'", "’"),
        (r"\.\.\.", "…"),
        (r'(?<![\w=])["“]([^"“”]+)["”](?!\w)', r"«\1»"),
        (rf"«{_SPACE}*", f"«{NBSP}"),
        (rf"(?<!{_SPACE}){_SPACE}*»", f"{NBSP}»"),
        (rf"(?<=[^\s(\[;!?]){_SPACE}*([;!?]+){_ENDS}", rf"{NARROW_NBSP}\1"),
        (rf"(?<=[^\s:]){_SPACE}*:{_ENDS}", f"{NBSP}:"),
        (rf"(?<=[0-9{OBJECT}{TAG}]){_SPACE}*([%‰€])(?!\w)", rf"{NBSP}\1"),
        (r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))", NARROW_NBSP),
        (rf"(?<![^\s(\[{TAG}])(?<![\w{OBJECT}]{TAG})-(?=[0-9{OBJECT}])", MINUS),
        (r"(?<=§) |(?<=[nN]°) ", NBSP),
    )
)


def typeset(text: str) -> str:
    """No-break spaces, guillemets, apostrophes, an ellipsis and a true minus. It is idempotent."""
    text = text.replace(_ADDRESS, "\ufffd")
    addresses = ADDRESS.findall(text)
    if addresses:
        text = ADDRESS.sub(_ADDRESS, text)
    for pattern, replacement in _RULES:
        text = pattern.sub(replacement, text)
    parts = zip(text.split(_ADDRESS), [*addresses, ""], strict=True)
    return "".join(part + address for part, address in parts)
