"""`marbre add`: from files to a draft study and its article. Nothing is written unless it computes."""

import datetime
import re
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from generator.config.folder import SETTINGS, StudyFile, StudyFolder, disk_name, locate, nfc
from generator.data_classes import immutable
from generator.pages.site import RESERVED
from generator.problems import Problem, ProblemError, Problems
from generator.protocols.compute import Computed, compute
from generator.scaffold.draft import Draft
from generator.scaffold.guessing import guess_study
from generator.scaffold.replacing import check_free, paths_of_study, place_aside, stamped
from generator.scaffold.samples import list_files, take_samples
from generator.scaffold.sorting import Sorted, sort_files
from generator.scaffold.starting import SITE, STARTER, starter_article

_ADVICE = (
    "the study could not be computed as guessed, so nothing was written. Mend the files, give --field, "
    "--gold or --set, or add --keep and edit this file."
)


@immutable
class Request:
    name: str
    files: Sequence[Path]
    gold: Sequence[Path]
    fields: Mapping[str, str]
    kind: str
    settings: Mapping[str, Any]
    title: str
    replace: bool


@immutable
class Plan:
    """`folder` gives each file its future name in the study, and its present path on disk."""

    folder: StudyFolder
    files: Sorted
    draft: Draft
    aside: Path | None  # where the draft that this one replaces will go


def plan_study(root: Path, request: Request, problems: Problems) -> Plan:
    name = nfc(request.name)
    _check_name(name)
    samples = take_samples(list_files([*request.files, *request.gold], problems), problems)
    problems.stop_if_failed()
    files = sort_files(samples, request.gold, request.fields)
    placed = {sample.file.name: sample.file for sample in (*files.answers, *files.gold, *files.notes)}
    folder = StudyFolder(name, locate(root, f"data/{name}"), f"data/{name}", dict(sorted(placed.items())))
    aside = place_aside(root, name) if check_free(root, folder, problems, replace=request.replace) else None
    problems.stop_if_failed()
    title = nfc(request.title) or re.sub(r"[-_]+", " ", name[0].upper() + name[1:])
    draft = Draft({"title": title, "licence": "CC-BY-4.0"}, chosen=request.settings)
    draft.say("licence", "the licence is a default: check that these data may be published under it")
    guess_study(draft, folder, files, request.fields, request.kind)
    draft.apply_chosen()
    _hint(draft)
    return Plan(folder, files, draft, aside)


def try_study(plan: Plan, problems: Problems, *, keep: bool) -> Computed | None:
    """Compute the study from the files where they are. None if it fails and is to be kept anyway."""
    with tempfile.TemporaryDirectory() as scratch:
        settings = StudyFile(SETTINGS, Path(scratch) / SETTINGS, f"{plan.folder.relpath}/{SETTINGS}")
        settings.path.write_text(plan.draft.written(), encoding="utf-8")
        found, files = Problems(), {**plan.folder.files, SETTINGS: settings}
        try:
            return compute(replace(plan.folder, path=Path(scratch), files=files), found)
        except ProblemError as error:
            found.extend(error.problems)
        finally:
            # The first build gives the notes, with the files in their place.
            problems.extend(problem for problem in found if problem.severity != "note")
    if not keep:
        in_each = "gold" in plan.draft.settings.get("fields", ()) and len(plan.files.answers) > 1
        advice = _ADVICE + " If the files disagree on the gold, name the one to trust with --gold." * in_each
        raise ProblemError(Problem(f"{plan.folder.relpath}/{SETTINGS}", 1, advice))
    return None


def write_study(root: Path, plan: Plan, computed: Computed | None) -> list[str]:
    """Write the study and its article, and give the paths written."""
    name, figures = plan.folder.name, computed.figures if computed else None
    article = starter_article(name, plan.draft.settings, figures, datetime.date.today())
    _copy(root, plan, stamped(plan.draft.written(), article))
    texts = {f"content/articles/{name}.md": article}
    if not (root / SITE).exists():
        texts[SITE] = (STARTER / "publication" / SITE).read_text(encoding="utf-8")
    for path, text in texts.items():
        locate(root, path).parent.mkdir(parents=True, exist_ok=True)
        with locate(root, path).open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    return [f"{plan.folder.relpath}/{SETTINGS}", *texts]


def _check_name(name: str) -> None:
    if not re.fullmatch(r"[^\W_][\w-]{0,99}", name) or name.casefold() in RESERVED:
        cause = (
            "the site needs this name"
            if name.casefold() in RESERVED
            else "it becomes a folder and an address"
        )
        message = (
            f"a study cannot be called {name!r}: {cause}. Use letters, digits and hyphens, as in tri-tickets."
        )
        raise ProblemError(Problem("data", 1, message))


def _hint(draft: Draft) -> None:
    draft.hints["published"] = (
        "With a date, the next build freezes the figures. Without one, the study is a draft.\n"
        f"published: {datetime.date.today()}"
    )
    draft.hints["by"] = "Fields by which to break the figures down.\nby: [langue]"
    draft.hints["cluster"] = "The field whose items are not independent, if any.\ncluster: document"
    kind = draft.settings["kind"]
    if kind not in ("scores", "duels"):
        draft.hints["unreadable"] = "An unreadable answer counts as wrong, or is excluded.\nunreadable: wrong"
    if kind != "scores":
        draft.hints["labelled_by"] = (
            "Who gave the right labels: people, model or construction. Readers are told.\nlabelled_by: people"
        )


def _copy(root: Path, plan: Plan, settings: str) -> None:
    """Copy through a hidden folder, so that an interrupted copy leaves no half study."""
    target = plan.folder.path
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{target.name}.marbre-", dir=target.parent) as scratch:
        staged = Path(scratch) / "study"
        for file in plan.folder.files.values():
            copy = staged / disk_name(file.name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.path, copy)
        (staged / SETTINGS).write_text(settings, encoding="utf-8", newline="\n")
        aside = plan.aside or Path(scratch) / "old"
        for old in filter(Path.exists, paths_of_study(root, plan.folder.name)):
            aside.mkdir(parents=True, exist_ok=True)
            shutil.move(old, aside / old.name)
        staged.rename(target)
