"""Numbers typed in digits, told apart from dates, names and references."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from generator.claims.lint.patterns import vocabulary
from generator.data_classes import immutable

_NUMBER = re.compile(
    r"(?<![\w#@])(?<![\w][.,/:])"
    r"(?P<digits>\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3})+(?![\d])(?:,\d+)?|\d+(?:[.,]\d+)*)"
    r"(?P<suffix>[^\W\d]\w*)?"
)
_NEXT = re.compile(r"\s*([^\W\d_]+\.?|[%‰€$×])")
_PREVIOUS = re.compile(r"([\w°º§#.-]*[\w°º§#]\.?)[ \u00a0\u202f\n]*$")
# « lignes 4 et 5 », « du 21 au 25 août ».
_LINK = r"\s*(?:,|et|ou|à|au|[–-])\s*"
_NOT_COUNTS = (
    r"\b\d{4}-\d\d(?:-\d\d(?:T[\d:.Z+]+)?)?\b|\b\d\d?[/.]\d\d?[/.](?:19|20)\d\d\b"
    r"|\b(?:à|vers|dès|de) [012]?\d(?:\s?h(?:\s?[0-5]\d)?|:[0-5]\d)\b(?! de\b)"
    r"|(?:intervalles?|confiance|IC)\b[^.;\d]{0,30}\b95\s?%"
    r"|\b(?:pour|par)\s1\s?000(?:\s?000)?(?![\d,]|\s\d)|\bpour\s100\s(?=[^\W\d])"
    r"|\b\d[\d,.]*(?:\s(?:à|et|ou)\s\d[\d,.]*)?\s?(?:milliards?|millions?|Md|[MB])\s(?:de\s)?paramètres"
    r"|\bmodèles?\s(?:de|à)\s\d[\d,.]*\s(?:milliards?|millions?)\b(?!\sde\s(?!param))"
    r"|\b(?:seuil|niveau|risque)\s(?:de\s)?(?:significativité\s(?:de\s)?)?5\s?%|\bp\b[^.;\d]{1,25}0,05\b"
    r"|\b\d+(?:\.\d+){2,}\b|^\d+(?:\.\d+)*[.)]\s|^\d+\.\d+\s(?=[A-ZÉ])|\(\d\)|\[\d+\]|\b1:1\b"
)


@immutable(eq=False)
class Typed:
    start: int
    length: int  # of its digits
    end: int  # after its unit or noun
    value: Fraction
    decimals: int
    unit: str


def find_quantities(text: str) -> Iterator[Typed]:
    if not re.search(r"\d", text):
        return
    text = _not_counts().sub(lambda found: "·" * len(found[0]), text)
    naming_ends = -1
    for found in _NUMBER.finditer(text):
        following = _NEXT.match(text, found.end())
        word = found["suffix"] or (following[1] if following else "")
        unit = word.rstrip(".").lower()
        if _is_in_identifier(text, found):
            continue
        listed = naming_ends >= 0 and re.fullmatch(_LINK, text[naming_ends : found.start()])
        if not _counts(word) and (listed or _names(text, found)):
            naming_ends = found.end()
            continue
        whole, _, part = re.sub(r"\s", "", found["digits"]).replace(".", ",").partition(",")
        part = part.replace(",", "")[:18]
        end = (
            following.start(1) + len(unit)
            if following and not found["suffix"] and _counts(word)
            else found.end()
        )
        yield Typed(
            found.start(),
            len(found[0]),
            end,
            Fraction(int(whole[:18] + part), 10 ** len(part)),
            len(part),
            unit,
        )


@cache
def _not_counts() -> re.Pattern[str]:
    months = "|".join(re.escape(month) for month in sorted(vocabulary().classes["month"].words))
    days = rf"\b(?:\d\d?(?:er)?{_LINK}){{0,9}}\d\d?(?:er)?\s+(?i:{months})(?!\w)(?:\s\d{{4}}\b)?"
    return re.compile(f"{days}|{_NOT_COUNTS}")


def _is_in_identifier(text: str, found: re.Match[str]) -> bool:
    """« GPT-4 », « 7B », « 02-AI-SPEC » and « 3e » are; « 83-92 % » and « 12ms » are not."""
    if suffix := found["suffix"]:
        return suffix not in vocabulary().classes["units"].words
    before = re.search(r"[\w.-]*-$", text[max(0, found.start() - 40) : found.start()])
    after = re.match(r"[-_][^\W\d]|\.[a-z]", text[found.end() : found.end() + 2])
    return bool(after or (before and re.search(r"[^\W\d]", before[0])))


def _counts(word: str) -> bool:
    """Whether the word after a number is a unit or looks like a plural noun."""
    word = word.rstrip(".")
    if word.lower() in vocabulary().classes["units"].words:
        return True
    others = ("function", "be", "very")
    return word.islower() and word.endswith(("s", "x")) and not any(vocabulary().has(c, word) for c in others)


def _names(text: str, found: re.Match[str]) -> bool:
    """Whether the number is a year, or completes a name or a reference."""
    digits = found["digits"]
    if re.fullmatch(r"(?:19|20)\d\d", digits):
        return True
    previous = _PREVIOUS.search(text, max(0, found.start() - 40), found.start())
    if not previous or "," in digits or re.match(r"\s+sur\s+\d|/\d", text[found.end() : found.end() + 8]):
        return False
    word = previous[1]
    if vocabulary().has("reference", word.lower()) or vocabulary().has("product", word.lower()):
        return True
    if text[: previous.start()].strip():
        return word[0].isupper() and not vocabulary().has("function", word.lower())
    # At the start of a sentence, a capital proves nothing by itself.
    return (not word[1:].islower() and len(word) > 1) or (
        "." in digits and not vocabulary().has("result", word.lower())
    )
