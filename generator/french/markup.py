"""Text made safe for HTML, with what French and right-to-left scripts need."""

import re

from markupsafe import Markup, escape

from generator.french.typography import ADDRESS, ORDINAL, typeset

_LETTERS = "\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
_LETTER = re.compile(f"[{_LETTERS}]")
_OPENERS = {"»": "«", ")": "("}
_RIGHT_TO_LEFT = rf"[{_LETTERS}](?:[{_LETTERS}0-9 \n\u00a0\u200c\u200d.,:()«»-]*[{_LETTERS}])?"
# With the overrides and isolates, which would reorder the text around them.
_UNWRITABLE = re.compile(
    "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_SCRIPTS = (
    ("he", "[\u0590-\u05ff\ufb1d-\ufb4f]"),
    ("ur", "[ٹڈڑںے]"),
    ("fa", "[پچژگکی]"),
    ("ar", "[\u0600-\u06ff]"),
)


def verbatim_html(text: str, lang: str | None = None) -> Markup:
    """A model's text or a name, as it is. Right-to-left lines and runs are isolated; with `lang`, all is."""
    text = _writable(text)
    if lang:
        return _isolated(text, lang)
    if text.isascii() or not _LETTER.search(text):
        return escape(text)
    return Markup("\n").join(map(_line_html, text.split("\n")))


def prose_html(text: str) -> Markup:
    """French text that we or the editor wrote: typeset, escaped, with superscript ordinals."""
    return raised_html(typeset(text))


def raised_html(text: str) -> Markup:
    """Like `prose_html`, for text that is already typeset."""
    text = _writable(text)
    if not ORDINAL.search(text):
        return _runs_html(text)
    parts, done = [], 0
    for found in ORDINAL.finditer(ADDRESS.sub(lambda address: "_" * len(address[0]), text)):
        parts += [_runs_html(text[done : found.end(1)]), Markup("<sup>{}</sup>").format(found[2])]
        done = found.end()
    return Markup().join([*parts, _runs_html(text[done:])])


def _writable(text: str) -> str:
    return text if text.isprintable() else _UNWRITABLE.sub("\ufffd", text)


def _line_html(line: str) -> Markup:
    """A right-to-left line is isolated whole, or its outer punctuation would land on the wrong side."""
    letters = "".join(filter(str.isalpha, line))
    if _LETTER.match(letters) and 2 * len(_LETTER.findall(letters)) > len(letters):
        return Markup('<bdi lang="{}" dir="rtl">{}</bdi>').format(_language(line) or "", line)
    return _runs_html(line)


def _runs_html(text: str) -> Markup:
    if text.isascii() or not _LETTER.search(text):
        return escape(text)
    parts, done = [], 0
    for run in re.finditer(_RIGHT_TO_LEFT, text):
        end = run.end()
        # A quotation or bracket that opens inside the run must close inside it.
        while (opener := _OPENERS.get(text[end : end + 1])) and (
            run[0].count(opener) > text.count(text[end], run.start(), end)
        ):
            end += 1
        parts += [text[done : run.start()], _isolated(text[run.start() : end], _language(run[0]))]
        done = end
    return Markup().join([*parts, text[done:]])


def _isolated(text: str, lang: str | None) -> Markup:
    return Markup('<bdi lang="{}">{}</bdi>' if lang else "<bdi>{1}</bdi>").format(lang, text)


def _language(text: str) -> str | None:
    """A guess from the letters alone."""
    return next((lang for lang, letters in _SCRIPTS if re.search(letters, text)), None)
