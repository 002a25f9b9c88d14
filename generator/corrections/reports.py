"""Reads what the report form produces, once saved: an issue, an email or a correction file."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import field
from email import message_from_bytes, policy

from lxml.html import HTMLParser, document_fromstring

from generator.config.folder import nfc
from generator.data_classes import immutable
from generator.decoding import decode
from generator.problems import Problem, ProblemError, Problems

# The same headings as in templates/assets/report.js and in the GitHub issue form.
HEADINGS = {
    "nature": "Nature",
    "article": "Article",
    "study": "Étude",
    "version": "Version",
    "figure": "Chiffre",
    "value": "Valeur affichée",
    "credit": "Nom à citer",
    "description": "Description",
}
# A reported row opens the description, so that an issue form needs no field for it.
ROW_HEADINGS = {
    "item": "Élément",
    "model": "Modèle",
    "answer": "Réponse archivée",
    "reference": "Référence archivée",
    "gold": "Étiquette actuelle",
    "label": "Étiquette proposée",
}
# The form ends an email with END. Without it, only the usual openings of a signature can be known.
END = "— Fin du signalement —"
_SIGNATURE = re.compile(
    r"^(?:-- ?$|_{5,}|(?:(?:bien |très )?(?:cordialement|amicalement)|bien à vous|cdlt?)[ ,.!]*$"
    r"|(?:best |kind )?regards,?$|envoyé (?:de|depuis|avec|à partir de) |sent from "
    r"|(?:obtenir|télécharger|get) outlook )",
    re.IGNORECASE | re.MULTILINE,
)
_UNANSWERED = ("_No response_", "No response")  # what GitHub writes for an empty field
_MAIL_HEADER = re.compile(
    rb"(?:(?:[!-9;-~]+:|From |[ \t]).*\n)*?(?:mime-version|content-type):", re.IGNORECASE
)


@immutable
class Report:
    """`fields` has the keys of HEADINGS and ROW_HEADINGS that were filled in."""

    relpath: str
    fields: Mapping[str, str]
    lines: Mapping[str, int] = field(default_factory=dict)

    def place(self, key: str) -> tuple[str, int]:
        return self.relpath, self.lines.get(key, 1)


def report_text(data: bytes, relpath: str, problems: Problems) -> str:
    if relpath.lower().endswith(".eml") or _MAIL_HEADER.match(data):
        return _mail_text(data, relpath)
    return decode(data, relpath, problems)


def parse_report(text: str, relpath: str) -> Report:
    lines = _unquoted(nfc(text).split("\n"))
    starts = dict(_headings(lines))
    if "description" not in starts:
        message = (
            "this is not a report from the site's form: it has no « Description » heading. Save the whole"
            " issue or email, or give --study and --message instead."
        )
        raise ProblemError(Problem(relpath, 1, message))
    ends = [*list(starts.values())[1:], len(lines)]
    fields: dict[str, str] = {}
    for (key, start), end in zip(starts.items(), ends, strict=True):
        value = "\n".join(lines[start + 1 : end])
        if key == "description":
            row, value = split_row(_unsigned(value))
            fields |= row
        else:
            value = " ".join(value.split())
        if value and value not in _UNANSWERED:
            fields[key] = value
    return Report(relpath, fields, {key: start + 1 for key, start in starts.items()})


def split_row(text: str) -> tuple[dict[str, str], str]:
    """The lines about a row that open a description, by key of ROW_HEADINGS, and the rest of it."""
    keys, row = {heading: key for key, heading in ROW_HEADINGS.items()}, dict[str, str]()
    while found := re.match(rf"\s*({'|'.join(keys)})[ \u00a0]: *(.*)\n?", text):
        if keys[found[1]] in row or not (row or keys[found[1]] == "item"):
            break
        row[keys[found[1]]], text = found[2].strip(), text[found.end() :]
    return row, text.strip()


def _unsigned(description: str) -> str:
    """An email's signature is no part of the report, and is not for publication."""
    return description.rpartition(END)[0] if END in description else _SIGNATURE.split(description)[0]


def _headings(lines: list[str]) -> Iterator[tuple[str, int]]:
    """Text copied from a page has lost its `###`. Nothing after « Description » is a heading."""
    marked = any(_heading(line) for line in lines if line.lstrip().startswith("#"))
    waiting = dict(HEADINGS)
    for number, line in enumerate(lines):
        key = _heading(line)
        if key in waiting and (line.lstrip().startswith("#") or not marked):
            del waiting[key]
            yield key, number
            if key == "description":
                return


def _heading(line: str) -> str:
    label = " ".join(line.strip().lstrip("#").split())
    return next((key for key, heading in HEADINGS.items() if heading == label), "")


def _unquoted(lines: list[str]) -> list[str]:
    """A forwarded email is quoted with `>`. What is outside the quotation is the forwarder's."""
    for line in lines:
        quotation = re.match(r"[> ]*", line)
        if quotation and _heading(line[quotation.end() :]):
            mark = quotation[0].rstrip()
            return [other[len(mark) :].removeprefix(" ") if other.startswith(mark) else "" for other in lines]
    return lines


def _mail_text(data: bytes, relpath: str) -> str:
    part = message_from_bytes(data, policy=policy.default).get_body(("plain", "html"))
    if part is None:
        raise ProblemError(Problem(relpath, 1, "this email has no text. Save the message as plain text."))
    payload = part.get_payload(decode=True)
    try:
        text = payload.decode(part.get_content_charset() or "utf-8") if isinstance(payload, bytes) else ""
    except (LookupError, UnicodeDecodeError):
        message = "this email is not in the encoding that it declares. Save the message as plain text."
        raise ProblemError(Problem(relpath, 1, message)) from None
    text = text.replace("\r\n", "\n")
    if part.get_content_subtype() == "html":
        return _html_text(text)
    if str(part.get_param("format")).lower() == "flowed":  # RFC 3676: a final space joins two lines
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"(?<!\n--) \n(?:>+ ?)?", joint, re.sub(r"(?m)^ ", "", text))
    return text


def _html_text(html: str) -> str:
    document = document_fromstring(f"<html>{html}".encode(), HTMLParser(encoding="utf-8"))
    for element in list(document.iter("head", "script", "style")):
        element.drop_tree()
    for element in document.iter():
        element.text, element.tail = (
            re.sub(r"\s+", " ", text or "") for text in (element.text, element.tail)
        )
        if element.tag in ("br", "div", "p", "li", "h1", "h2", "h3", "h4"):
            element.text = ("" if element.tag == "br" else "\n") + element.text
            element.tail = f"\n{element.tail}"
    return re.sub(r"\n{3,}", "\n\n", re.sub(r" *\n *", "\n", document.text_content()))
