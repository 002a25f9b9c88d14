"""What a build would move, for the editor: figures, the sentences that cite them, the checks that fail."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from generator.articles.model import Article
from generator.config.study import Study
from generator.corrections.files import read_corrections, withdrawn_studies
from generator.data_classes import immutable
from generator.differences.for_editor import Line, Section, additions, methods_note, sections_of
from generator.figures.difference import Difference, compare
from generator.figures.model import Figures
from generator.figures.selection import figure_id
from generator.figures.stored import dump, load
from generator.problems import Problem, Problems
from generator.versions.freezing import allowed_by, makes_version, needs_no_version
from generator.versions.frozen import check_frozen, read_stored
from generator.versions.guards import check_applied, check_published
from generator.versions.ledger import read_ledger
from generator.versions.model import Correction

_MOVES_SHOWN = 4


@immutable
class StudyReview:
    name: str
    state: str  # what the next build will do with it
    sections: tuple[Section, ...] = ()


@immutable
class Passage:
    place: str  # "content/articles/tri.md:7"
    text: str
    details: tuple[str, ...] = ()


@immutable
class Review:
    studies: tuple[StudyReview, ...]
    passages: Mapping[str, tuple[Passage, ...]]  # by heading; none is empty
    complete: bool  # false when errors hid part of the publication


def review(
    root: Path,
    studies: Mapping[str, Study],
    fresh: Mapping[str, Figures],
    articles: Sequence[Article],
    article_errors: Sequence[Problem],
    problems: Problems,
) -> Review:
    ledger, corrections = read_ledger(root), read_corrections(root, problems)
    check_applied(root, ledger, corrections, problems)
    check_published(root, ledger, studies, problems)
    applied = ledger.applied
    pending = [correction for correction in corrections if correction.name not in applied]
    reviews, moved = [], dict[str, str]()
    for name, study in studies.items():
        entries = ledger.studies.get(name)
        if name in withdrawn_studies(pending):
            reviews.append(StudyReview(name, "it will be withdrawn."))
        elif study.draft or name in ledger.withdrawals or name not in fresh:
            continue
        elif not entries:
            reviews.append(StudyReview(name, "it is new, and version 1 will be frozen."))
        elif frozen := check_frozen(read_stored(study), entries, dump(fresh[name]), problems):
            difference = compare(load(frozen.figures, study.folder.relpath), fresh[name])
            sections = sections_of(difference)
            reviews += _study_review(study, difference, sections, allowed_by(study, studies, pending))
            moved |= _moved_figures(difference, sections)
    passages = {
        "Sentences that cite a figure that moves": tuple(_citing(articles, moved)),
        "Checks that fail": tuple(_failing(articles, moved)),
        "Other errors in articles": tuple(_other_errors(articles, article_errors)),
        "Pending corrections of wording": tuple(
            Passage(correction.relpath, f"on {correction.article or ', '.join(correction.studies)}")
            for correction in pending
            if correction.article or correction.wording
        ),
    }
    listed = {heading: found for heading, found in passages.items() if found}
    return Review(tuple(reviews), listed, complete=not problems.failed())


def _study_review(
    study: Study, difference: Difference, sections: Sequence[Section], allowing: Sequence[Correction]
) -> Iterator[StudyReview]:
    name, version = difference.before.study, difference.before.version
    naming = [correction for correction in allowing if name in correction.studies]
    files = ", ".join(correction.relpath for correction in allowing)
    if makes_version(difference, allowing):
        state = f"version {version} will become version {version + 1}, under {files}."
    elif difference.moved:
        state = f"version {version} is frozen. The build will stop until a correction allows this change."
    elif naming and all(needs_no_version(correction, difference) for correction in naming):
        state = f"version {version} stays, with the notice of {files}."
    elif naming:
        state = f"nothing moves, so the build will refuse {files}."
    elif difference.additions:
        state = f"version {version} stays, with new figures that are frozen from now on."
    else:
        return
    shown = tuple(section for section in (*sections, additions(difference)) if section.lines)
    yield StudyReview(name, " ".join([state, *map(str.strip, methods_note(study, difference))]), shown)


def _moved_figures(difference: Difference, sections: Sequence[Section]) -> dict[str, str]:
    """For each figure's id, one line on how it moves."""
    study, found = difference.before.study, dict[str, str]()
    for change in difference.settings:
        line = Line(f"{change.setting} of {change.measure}", str(change.before), str(change.after))
        cells = difference.before.measures[change.measure].cells
        found |= {figure_id(study, change.measure, cell.at): str(line) for cell in cells}
    # The first section to name a figure is the most telling: its value, else its rank, else its test.
    for section in reversed(sections):
        prefix = "rank of " if section.title == "Ranks" else ""
        found |= {line.figure: f"{prefix}{line}" for line in section.lines if line.figure}
    return found


def _moves(figures: Iterable[str], moved: Mapping[str, str]) -> tuple[str, ...]:
    moves = tuple(dict.fromkeys(moved[figure] for figure in figures if figure in moved))
    more = len(moves) - _MOVES_SHOWN
    return (*moves[:_MOVES_SHOWN], f"… and {more} more") if more > 1 else moves


def _citing(articles: Sequence[Article], moved: Mapping[str, str]) -> Iterator[Passage]:
    for article in articles:
        for citation in article.citations:
            if moves := _moves(citation.figures, moved):
                yield Passage(f"{article.path}:{citation.line}", citation.sentence, moves)


def _failing(articles: Sequence[Article], moved: Mapping[str, str]) -> Iterator[Passage]:
    for article in articles:
        for check in article.checks:
            if not check.passed:
                details = (f"now false: {check.condition}", *_moves(check.figures, moved))
                yield Passage(f"{article.path}:{check.line}", check.sentence, details)
        failed = {check.sentence for check in article.checks if not check.passed}
        for sentence in (s for s in article.sentences if s.state == "false" and s.text not in failed):
            claims = (f"now false: {claim.words}" for claim in sentence.claims if not claim.holds)
            details = (*claims, *_moves(sentence.figures, moved))
            yield Passage(f"{article.path}:{sentence.line}", sentence.text, details)


def _other_errors(articles: Sequence[Article], errors: Sequence[Problem]) -> Iterator[Passage]:
    checks = {(a.path, check.line) for a in articles for check in a.checks if not check.passed}
    for error in errors:
        if (error.path, error.line) not in checks or "check" not in error.message:
            yield Passage(f"{error.path}:{error.line}", error.message)
