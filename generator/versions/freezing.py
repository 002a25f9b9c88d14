"""Decides which version of each study a build publishes, and what it must write to freeze it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import field, replace
from pathlib import Path

from generator.config.study import Study
from generator.data_classes import immutable
from generator.differences.faults import faults_behind
from generator.figures.difference import Difference, compare
from generator.figures.stored import load
from generator.problems import ProblemError, Problems
from generator.versions import guards
from generator.versions.frozen import (
    Frozen,
    Stored,
    check_frozen,
    check_never_frozen,
    figures_path,
    history_path,
    read_stored,
)
from generator.versions.ledger import (
    LEDGER,
    Ledger,
    LedgerEntry,
    corrections_of,
    digest,
    dump_ledger,
    new_entry,
    read_ledger,
)
from generator.versions.model import Correction, Mode, Plan, Release, Version
from generator.versions.recording import in_order, record_applied, record_withdrawals, sources_of
from generator.versions.refusals import explain_half_applied, explain_moved
from generator.versions.stamps import stamped


@immutable
class _Settled:
    """A study once this build has frozen it. With no entries, it is a draft."""

    figures: bytes
    entries: tuple[LedgerEntry, ...] = ()
    history: Mapping[int, bytes] = field(default_factory=dict)


def plan(
    root: Path,
    studies: Mapping[str, Study],
    fresh: Mapping[str, bytes],
    corrections: Sequence[Correction],
    articles: Collection[str],
    problems: Problems,
    mode: Mode,
) -> Plan:
    """`fresh` holds each study's figures as just computed, at version 0.

    A study that is refused still gets a release with its fresh figures, so that the same run can check
    the articles. Nothing is then to be written.
    """
    faults = Problems()
    try:
        ledger = read_ledger(root)
    except ProblemError as error:
        problems.extend(error.problems)
        releases = {name: _release(studies[name], _Settled(data), {}) for name, data in fresh.items()}
        return Plan(releases, (), {})
    known = ledger.applied
    applied = [correction for correction in corrections if correction.name in known]
    guards.check_applied(root, ledger, corrections, faults)
    guards.check_published(root, ledger, studies, faults)
    guards.check_dates(studies, applied, faults)
    pending = [
        correction
        for correction in corrections
        if correction.name not in known
        and guards.acceptable(root, correction, ledger, studies, articles, applied, faults)
    ]
    after = record_withdrawals(ledger, pending)
    stored = {name: read_stored(study) for name, study in studies.items()}
    outcomes = _settle_all(stored, fresh, after, pending, faults)
    after = replace(
        after, studies={**after.studies, **{n: o.entries for n, o in outcomes.items() if o.entries}}
    )
    after = record_applied(after, pending, studies)
    guards.check_frozen_and_used(studies, ledger, after, mode, faults)
    problems.extend(faults)

    shown = {correction.name: correction for correction in (*applied, *pending)}
    complete = not faults.failed() and outcomes.keys() == studies.keys()
    return Plan(
        releases={
            name: replace(
                _release(studies[name], outcome, shown, after.withheld.get(name, 0)),
                sources=tuple(sorted(sources_of(name, studies) - {name})),
                withdrawn=name in after.withdrawals,
                pending=mode != "freeze" and len(outcome.entries) > len(ledger.studies.get(name, ())),
            )
            for name, outcome in outcomes.items()
        },
        corrections=in_order(shown.values(), after),
        writes=_writes(stored, outcomes, ledger, after, mode) if complete else {},
        pending=tuple(correction.name for correction in pending),
        preview=mode != "freeze",
    )


def allowed_by(study: Study, studies: Mapping[str, Study], pending: Sequence[Correction]) -> list[Correction]:
    """The pending corrections of this study, and of those that it uses, directly or not."""
    sources = sources_of(study.name, studies)
    return [found for found in pending if sources.intersection(found.studies) and not found.wording]


def makes_version(difference: Difference, allowing: Sequence[Correction]) -> bool:
    """New measures need no correction, but one that names the study may announce them."""
    named = any(difference.before.study in correction.studies for correction in allowing)
    return bool((difference.moved and allowing) or (difference.additions and named))


def needs_no_version(correction: Correction, difference: Difference) -> bool:
    """Whether a correction of a study has a purpose although no figure moves."""
    return difference.renamed or (correction.withhold_earlier and difference.before.version > 1)


def _settle_all(
    stored: Mapping[str, Stored],
    fresh: Mapping[str, bytes],
    ledger: Ledger,
    pending: Sequence[Correction],
    problems: Problems,
) -> dict[str, _Settled]:
    studies = {name: found.study for name, found in stored.items()}
    outcomes = {}
    for name, study in studies.items():
        allowing = allowed_by(study, studies, pending)
        if name in ledger.withdrawals:
            outcome = _withdraw(stored[name], ledger.studies.get(name, ()), allowing, problems)
        else:
            outcome = _settle(stored[name], ledger.studies.get(name, ()), fresh.get(name), allowing, problems)
        if outcome:
            outcomes[name] = outcome
    return outcomes


def _withdraw(
    stored: Stored, entries: tuple[LedgerEntry, ...], allowing: Sequence[Correction], problems: Problems
) -> _Settled | None:
    """A withdrawn study keeps its last figures, whatever becomes of its evidence."""
    name = stored.study.name
    for correction in allowing:
        if name in correction.studies and not correction.withdrawn:
            message = (
                f"{name!r} is being withdrawn, so it cannot also be corrected. Keep one of the two files."
            )
            problems.error(*correction.place("study"), message)
    frozen = check_frozen(stored, entries, None, problems) if entries else None
    if frozen and frozen.half_applied:
        problems.error(stored.relpath, 1, explain_half_applied(stored.study, frozen, None))
    return _Settled(frozen.figures, frozen.entries, frozen.history) if frozen else None


def _settle(
    stored: Stored,
    entries: tuple[LedgerEntry, ...],
    fresh: bytes | None,
    allowing: Sequence[Correction],
    problems: Problems,
) -> _Settled | None:
    study = stored.study
    if not entries:
        new = check_never_frozen(stored, fresh, problems)
        if fresh and new and not study.draft:
            data = stamped(fresh, 1, ())
            return _Settled(data, (new_entry(1, load(fresh, stored.relpath), data, {}),))
        return _Settled(fresh) if fresh else None
    frozen = check_frozen(stored, entries, fresh, problems)
    if fresh is None:
        return None
    unchanged = _Settled(stamped(fresh, len(entries), corrections_of(entries)), entries)
    if frozen is None:
        return unchanged
    outcome = _advance(study, frozen, replace(unchanged, history=frozen.history), allowing, problems)
    if frozen.half_applied not in (None, outcome.figures):
        problems.error(stored.relpath, 1, explain_half_applied(study, frozen, fresh))
    return outcome


def _advance(
    study: Study, frozen: Frozen, same: _Settled, allowing: Sequence[Correction], problems: Problems
) -> _Settled:
    """`same` holds the fresh figures under the frozen version's number."""
    naming = [correction for correction in allowing if study.name in correction.studies]
    *earlier, last = frozen.entries
    if not naming and digest(same.figures) == last.figures:
        return same
    relpath = figures_path(study)
    difference = compare(load(frozen.figures, relpath), load(same.figures, relpath))
    if makes_version(difference, allowing):
        return _next_version(study, frozen, difference, same.figures, allowing)
    if difference.moved:
        if not frozen.half_applied:
            problems.error(relpath, 1, explain_moved(study, difference))
        return same
    for correction in (found for found in naming if not needs_no_version(found, difference)):
        message = (
            f"this correction changes nothing in {study.name!r}. Mend the evidence or study.yaml too. If only"
            " wording is corrected, write `article:` in place of `study:`, or add `wording: true` for the"
            " study's own names, title or date."
        )
        problems.error(*correction.place("study"), message)
    return replace(same, entries=(*earlier, last.refreshed(difference.after, same.figures)))


def _next_version(
    study: Study, frozen: Frozen, difference: Difference, fresh: bytes, allowing: Sequence[Correction]
) -> _Settled:
    version, digests = frozen.version + 1, dict(sorted((found.name, found.digest) for found in allowing))
    data = stamped(fresh, version, (*corrections_of(frozen.entries), *digests))
    entry = new_entry(version, difference.after, data, digests)
    if not difference.files:  # With new evidence, nothing shows that a mended fault had any part.
        entry = replace(entry, mended=tuple(faults_behind(study, difference)))
    return _Settled(data, (*frozen.entries, entry), {**frozen.history, frozen.version: frozen.figures})


def _release(
    study: Study, outcome: _Settled, corrections: Mapping[str, Correction], withheld: int = 0
) -> Release:
    versions = []
    for entry in outcome.entries if study.published else ():
        dates = [corrections[name].date for name in entry.corrections if name in corrections]
        day = max(dates, default=study.published)
        assert day
        names = tuple(sorted(entry.corrections))
        versions.append(
            Version(
                entry.version,
                day,
                entry.fingerprint,
                names,
                entry.methods,
                entry.measures,
                entry.mended,
                "withheld" if entry.version <= withheld else "served",
            )
        )
    number = len(outcome.entries)
    return Release(study.name, number, outcome.figures, outcome.history, tuple(versions), title=study.title)


def _writes(
    stored: Mapping[str, Stored], outcomes: Mapping[str, _Settled], before: Ledger, after: Ledger, mode: Mode
) -> dict[str, bytes]:
    """History, figures, then the ledger: the old figures always exist somewhere, and the ledger commits."""
    if mode == "check":
        return {}
    written = {name: outcome for name, outcome in outcomes.items() if mode == "freeze" or not outcome.entries}
    writes = {
        history_path(stored[name].study, version): data
        for name, outcome in written.items()
        for version, data in outcome.history.items()
        if stored[name].history.get(version) != data
    }
    for name, outcome in written.items():
        if stored[name].figures != outcome.figures:
            writes[stored[name].relpath] = outcome.figures
    if mode == "freeze" and after != before:
        writes[LEDGER] = dump_ledger(after)
    return writes
