"""Numbers in words, agreement and lists, in the traditional spelling (« vingt et un »)."""

import re
import unicodedata
from collections.abc import Iterable

from generator.french.numbers import NBSP, Number, format_exact

_SMALL = (
    *("zéro", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf", "dix"),
    *("onze", "douze", "treize", "quatorze", "quinze", "seize", "dix-sept", "dix-huit", "dix-neuf"),
)
_TENS = {2: "vingt", 3: "trente", 4: "quarante", 5: "cinquante", 6: "soixante", 8: "quatre-vingt"}
_REGULAR_PLURALS = frozenset({"bal", "bleu", "carnaval", "festival", "pneu", "récital", "régal"})
_COMPLEMENTS = frozenset({"à", "au", "aux", "de", "des", "du", "en", "hors", "par", "pour", "sans", "sur"})
_INVARIABLE = frozenset({"mal", "bien", "non", "très", "peu", "et", "ou"})


def cardinal(number: int, *, feminine: bool = False) -> str:
    if number < 0:
        return f"moins {cardinal(-number, feminine=feminine)}"
    text = _spell(number)
    return f"{text}e" if feminine and text.endswith("un") else text


def _spell(number: int) -> str:
    for size, name in ((10**9, "milliard"), (10**6, "million"), (1000, "mille"), (100, "cent")):
        if number >= size:
            times, rest = divmod(number, size)
            if size > 1000:
                head = f"{_spell(times)} {name}{'s' if times > 1 else ''}"
            elif times == 1:
                head = name
            else:
                # « cent » and « vingt » lose their s before another numeral.
                factor = re.sub(r"(cent|vingt)s$", r"\1", _spell(times))
                head = f"{factor} {name}{'s' if size == 100 and not rest else ''}"
            return f"{head} {_spell(rest)}" if rest else head
    if number < 20:
        return _SMALL[number]
    tens = number // 10 if number // 10 in _TENS else number // 10 - 1
    if (rest := number - tens * 10) == 0:
        return _TENS[tens] + ("s" if tens == 8 else "")
    return f"{_TENS[tens]}{' et ' if rest in (1, 11) and tens != 8 else '-'}{_SMALL[rest]}"


def ordinal(number: int, *, feminine: bool = False) -> str:
    if number == 1:
        return "première" if feminine else "premier"
    stem = re.sub(r"(cent|vingt|million|milliard)s$", r"\1", _spell(number))
    stem = re.sub(r"^un (?=milli\w+$)", "", stem).removesuffix("e")
    return re.sub(r"neuf$", "neuv", re.sub(r"cinq$", "cinqu", stem)) + "ième"


def ordinal_suffix(number: int, *, feminine: bool = False) -> str:
    """What goes in superscript after the digits."""
    return "e" if number != 1 else "re" if feminine else "er"


def agree(count: Number, singular: str, plural: str | None = None) -> str:
    """French takes the plural from two on: « 0 erreur », « 1,5 point »."""
    return singular if -2 < count < 2 else plural or pluralise(singular)


def counted(count: Number, singular: str, plural: str | None = None) -> str:
    """« 1 200 réponses »."""
    return f"{format_exact(count)}{NBSP}{agree(count, singular, plural)}"


def pluralise(phrase: str) -> str:
    """A regular noun and its adjectives, up to any complement: « fusions fausses », « jeux de données »."""
    words = phrase.split(" ")
    for index, word in enumerate(words):
        if word in _COMPLEMENTS or word.startswith(("d'", "d’")):
            break
        if not word or word.endswith(("s", "x", "z")) or word in _INVARIABLE or word.isupper():
            continue
        if word.endswith(("al", "au", "eu")) and word not in _REGULAR_PLURALS:
            words[index] = re.sub(r"al$", "au", word) + "x"
        else:
            words[index] = word + "s"
    return " ".join(words)


def join_list(items: Iterable[str], conjunction: str = "et") -> str:
    """« a, b et c »."""
    *first, last = [*items] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def capitalise(text: str) -> str:
    return text[:1].upper() + text[1:]


def slug(text: str, longest: int) -> str:
    """« Cœur d'été » as `coeur-d-ete`, for an anchor or a file's name. It may be empty."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe").replace("æ", "ae"))
    words = re.findall(r"[a-z0-9]+", "".join(c for c in letters if not unicodedata.combining(c)))
    return "-".join(words)[:longest].rstrip("-")


def elided(word: str, following: str) -> str:
    """« d’ » before « alpha », « de » and a space before « beta ». An h is taken to be aspirated."""
    start = unicodedata.normalize("NFD", following.casefold())
    elides = start.startswith(tuple("aeiouœæ")) and not re.match(r"onz(e|ie)|oui\b", start)
    return f"{word[:-1]}’" if elides else f"{word} "
