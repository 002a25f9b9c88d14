"""Writes a new correction file, from the editor's options or from a reader's report."""

import json
import re
from collections.abc import Mapping
from dataclasses import field, replace
from datetime import date
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from generator.config.folder import nfc
from generator.corrections.files import parse_correction
from generator.corrections.reports import ROW_HEADINGS, Report, parse_report, report_text
from generator.data_classes import immutable
from generator.french.words import slug
from generator.problems import Problem, ProblemError, Problems, suggest
from generator.versions.ledger import Ledger, digest
from generator.versions.model import FOLDER, Kind

_NATURES = ("chiffre", "formulation", "mise à jour")
_LONGEST_SLUG = 60
_CONTACT = re.compile(r"[\w.+-]{1,64}@[\w-]+\.[\w.]+|(?:\+\d{2}[ .]?\d|\b0\d)(?:[ .]?\d\d){4}\b")


@immutable
class Draft:
    studies: tuple[str, ...] = ()
    article: str | None = None
    kind: Kind = "error"
    withdrawn: bool = False
    credit: str = ""
    body: str = ""  # Markdown
    reported: str = ""  # what the reader saw, kept as a comment for the editor
    wording: bool = False
    withhold_earlier: bool = False
    figure: str = ""
    report: str = ""
    row: Mapping[str, str] = field(default_factory=dict)  # by key of ROW_HEADINGS

    @property
    def keeps_a_version(self) -> bool:
        """Whether it will replace a version that stays served."""
        return not (self.withdrawn or self.wording or self.withhold_earlier)


def read_report(data: bytes, relpath: str, ledger: Ledger, problems: Problems) -> Draft:
    text = report_text(data, relpath, problems)
    if re.match(r"\s*---\n\s*[a-z]+:", text):
        draft, place = _from_correction(text, relpath), (relpath, 1)
    else:
        report = parse_report(text, relpath)
        draft, place = _from_form(report), report.place("version")
    seen = re.search(r"(?:^|, )version (\d+)$", draft.reported)
    for study in draft.studies:
        if seen and (current := len(ledger.studies.get(study, ()))) and int(seen[1]) != current:
            message = f"the reader saw version {seen[1]}, and {study!r} is at version {current}."
            problems.note(*place, f"{message} Is it still wrong?")
    if private := _CONTACT.search(draft.body):
        message = f"the notice holds {private[0]!r}. Delete it if it is the reader's signature."
        problems.warning(relpath, 1, message)
    # The same however the report was saved: spacing and line breaks do not count.
    said = (*draft.studies, draft.article or "", draft.reported, *draft.row.values(), draft.body)
    return replace(draft, report=digest(re.sub(r"[\s\\]", "", "|".join(said)).encode())[:16])


def _from_form(report: Report) -> Draft:
    fields, nature = report.fields, _nature(report)
    owner, is_id, _ = fields.get("figure", "").partition("/")
    study, version = fields.get("study") or (unquote(owner) if is_id else ""), fields.get("version")
    seen = (fields.get("figure"), fields.get("value"), version and f"version {version}")
    return Draft(
        studies=(study,) if study and nature != "formulation" else (),
        article=_article_name(fields.get("article", "")) if nature == "formulation" else None,
        kind="update" if nature == "mise à jour" else "error",
        credit=fields.get("credit", ""),
        body=as_markdown(fields.get("description", "")),
        reported=", ".join(filter(None, seen)),
        figure=fields["figure"] if is_id else "",
        row={key: fields[key] for key in ROW_HEADINGS if fields.get(key)},
    )


def as_markdown(text: str) -> str:
    """Markdown that shows `text` as it was typed. The report form does the same in JavaScript."""
    text = re.sub(r"[\\`*\[\]<&~|]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    text = re.sub(r"(?m)^[#>=+-]", r"\\\g<0>", re.sub(r"(?m)^[ \t]+", "", text))
    return re.sub(r"(?m)^(\d+)([.)])", r"\1\\\2", text)


def file_text(draft: Draft, day: date) -> str:
    names = ", ".join(map(_scalar, draft.studies))
    keys: Mapping[str, object] = {
        "date": day,
        "study": f"[{names}]" if len(draft.studies) > 1 else names,
        "article": draft.article and _scalar(draft.article),
        "kind": draft.kind != "error" and draft.kind,
        "withdrawn": draft.withdrawn and "true",
        "wording": draft.wording and "true",
        "withhold_earlier": draft.withhold_earlier and "true",
        "credit": draft.credit and _scalar(draft.credit),
        "figure": draft.figure and _scalar(draft.figure),
        "report": draft.report and _scalar(draft.report),
        "# Reported": _one_line(draft.reported),
        **{f"# {ROW_HEADINGS[key]} ": _one_line(value) for key, value in draft.row.items()},
    }
    front = "".join(f"{key}: {value}\n" for key, value in keys.items() if value)
    body = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "", draft.body).strip()
    return f"---\n{front}---\n{body}\n"


def create(root: Path, stem: str, text: str) -> str:
    """Write under a name that no file has yet, and give its path."""
    (root / FOLDER).mkdir(parents=True, exist_ok=True)
    names = (f"{FOLDER}/{stem}{f'-{number}' * (number > 1)}.md" for number in count(1))
    relpath = next(name for name in names if not (root / name).exists())
    with (root / relpath).open("xb") as file:
        file.write(text.encode())
    return relpath


def file_stem(draft: Draft, day: date, name: str | None) -> str:
    subject = name or " ".join(("retrait",) * draft.withdrawn + (draft.studies or (draft.article or "",)))
    return f"{day}-{slug(subject, _LONGEST_SLUG) or 'correction'}"


def _from_correction(text: str, relpath: str) -> Draft:
    """A correction file that the form offered for download."""
    faults = Problems()
    found = parse_correction("report", text.encode(), faults)
    if found is None:
        raise ProblemError(*(replace(problem, path=relpath) for problem in faults))
    if found.withdrawn:
        message = (
            "a report cannot withdraw a study. If you mean to, run `marbre correct --withdraw` yourself."
        )
        raise ProblemError(Problem(relpath, found.lines["withdrawn"], message))
    comments = dict(re.findall(r"(?m)^# ([^:\n]+?) ?: (.*)", text.split("\n---\n")[0]))
    reported = comments.get("Reported", "")
    figure = reported.partition(", ")[0]
    return Draft(
        found.studies,
        found.article,
        found.kind,
        credit=found.credit,
        body=found.body,
        reported=reported,
        figure=figure if "/" in figure else "",
        row={key: comments[heading] for key, heading in ROW_HEADINGS.items() if heading in comments},
    )


def _nature(report: Report) -> str:
    about_figures = "study" in report.fields or "figure" in report.fields
    nature = report.fields.get("nature", "chiffre" if about_figures else "formulation").casefold()
    if nature not in _NATURES:
        message = f"{nature!r} is not a kind of report. {suggest(nature, _NATURES)} Mend this line."
        raise ProblemError(Problem(*report.place("nature"), message))
    return nature


def _article_name(given: str) -> str | None:
    """People who fill in the issue form themselves paste the article's address."""
    path = re.split(r"[?#]", given)[0].removesuffix("index.html").rstrip("/") if "://" in given else given
    return nfc(unquote(path.rpartition("/")[2])).removesuffix(".md") or None


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _scalar(text: str) -> str:
    text = _one_line(text)
    plain = re.fullmatch(r"[^\W\d_][\w .'’-]*", text) and text.casefold() != "null"
    return text if plain else json.dumps(text, ensure_ascii=False)
