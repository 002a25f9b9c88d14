"""A build, all or nothing: runs the pipeline unless nothing has changed, then writes what it made."""

from dataclasses import astuple
from functools import partial
from pathlib import Path

import orjson

from generator.build.against import compare_with_live
from generator.build.cache import Cache, DamagedCacheError, lasting_cache, temporary_cache
from generator.build.host_limits import past_hosts_limits
from generator.build.output import publish, require_replaceable, survey
from generator.build.reporter import Reporter
from generator.build.request import Mode, Outcome, Request
from generator.build.snapshot import Snapshot, take_snapshot
from generator.data_classes import immutable
from generator.digests import digest, key
from generator.locking import locked
from generator.problems import Problem, ProblemError, Problems
from generator.workers import head_start


@immutable
class Options:
    root: Path
    out: Path
    drafts: bool = False
    strict: bool = False
    reuse: bool = True
    against: Path | None = None  # the live site, or its register


def build(options: Options, reporter: Reporter, problems: Problems) -> str:
    """Freeze what is due and replace the site. Gives a summary for the editor."""
    root = options.root
    require_publication(root)
    require_replaceable(options.out, root)
    with locked(root, partial(reporter.say, "Waiting for another build of this publication…")):
        snapshot = take_snapshot(root, problems)
        cache = lasting_cache(root, reuse=options.reuse)
        try:
            try:
                return _build(options, snapshot, cache, reporter, problems)
            except DamagedCacheError:
                reporter.say("The cache is damaged: rebuilding it.")
                cache.forget()
                return _build(options, snapshot, cache, reporter, problems)
        except (ProblemError, MemoryError, OSError, KeyboardInterrupt):
            # What was computed serves the next try, unless its inputs changed meanwhile.
            if snapshot.changed():
                cache.discard_new()
            cache.save(failed=True)
            raise


def verify(options: Options, reporter: Reporter, problems: Problems) -> str:
    """Do all that a build does, from nothing, and keep none of it."""
    require_publication(options.root)
    waiting = partial(reporter.say, "Waiting for a build of this publication…")
    with locked(options.root, waiting), temporary_cache() as cache:
        snapshot = take_snapshot(options.root, problems)
        outcome = _make_site(
            Request(snapshot, cache, reporter, problems, "check", options.drafts, out=options.out)
        )
        if options.against:
            compare_with_live(options.against, outcome.files, cache.blobs, problems)
        problems.extend(past_hosts_limits(snapshot, outcome, cache.blobs))
    problems.stop_if_failed(strict=options.strict or outcome.strict)
    return f"Checked {outcome.contents}. Nothing was written."


def require_publication(root: Path) -> None:
    if not (root / "content").is_dir():
        hint = "Run this in a publication, name one with --root, or start one with `marbre new DIR`."
        raise ProblemError(Problem("content/site.yaml", 1, f"this file is missing. {hint}"))


def _build(options: Options, snapshot: Snapshot, cache: Cache, reporter: Reporter, problems: Problems) -> str:
    inputs = snapshot.under()
    remembered = cache.get(_key(snapshot, inputs, options))
    surveyed = None
    if remembered:
        problems.extend(Problem(*fields) for fields in remembered["problems"])
        outcome = Outcome(remembered["files"], **orjson.loads(cache.blobs.read(remembered["value"] or "")))
    else:
        mode: Mode = "preview" if options.drafts else "freeze"
        request = Request(snapshot, cache, reporter, problems, mode, options.drafts, out=options.out)
        with head_start(partial(survey, options.out)) as wait:
            outcome, surveyed = _make_site(request), wait()
    lasting = [astuple(problem) for problem in problems if problem not in outcome.settled]
    problems.extend(past_hosts_limits(snapshot, outcome, cache.blobs))
    if options.against:
        compare_with_live(options.against, outcome.files, cache.blobs, problems)
    problems.stop_if_failed(strict=options.strict or outcome.strict)
    if moved := snapshot.changed():
        raise ProblemError(
            Problem(moved, 1, "this changed during the build. Nothing was written: run it again.")
        )
    # Before publishing: afterwards, a full disk must not fail a build that has done its work.
    summary = {"contents": outcome.contents, "strict": outcome.strict}
    value = None if remembered else cache.blobs.put(orjson.dumps(summary))
    changed = publish(options.root, outcome.writes, options.out, outcome.files, cache.blobs, surveyed)
    if not remembered:
        # Filed under the publication as it now stands, with the figures just written.
        inputs |= {name: digest(data) for name, data in outcome.writes.items()}
        entry_key = _key(snapshot, inputs, options)
        cache.put(entry_key, {"value": value, "files": outcome.files, "problems": lasting})
        cache.save()
    out = options.out
    relpath = f"{out.relative_to(options.root).as_posix()}/" if out.is_relative_to(options.root) else out
    done = (
        f"Built {outcome.contents} in {relpath}"
        if changed
        else f"Nothing changed: {outcome.contents} in {relpath}"
    )
    return "\n".join([*outcome.news, done])


def _make_site(request: Request) -> Outcome:
    # A build in which nothing has changed ends sooner than the pipeline can be imported.
    from generator.build.pipeline import make_site

    return make_site(request)


def _key(snapshot: Snapshot, inputs: dict[str, str], options: Options) -> str:
    return key(snapshot.code, "site", sorted(inputs.items()), options.drafts)
