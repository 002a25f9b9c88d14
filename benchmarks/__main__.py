"""Generates the workloads, and prints Markdown tables of their times against the baseline of the same run."""

import os
import platform
import shutil
import sys
import tempfile
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import click

from benchmarks import kinds, leaderboard, newsroom
from benchmarks.browser import evidence_seconds, reload_seconds
from benchmarks.files import edit_prose
from benchmarks.timing import MARBRE, Timing, alternate, measure
from generator.digests import cores

BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
TIMES = ("", "Time", "Processor", "× baseline", "Target", "Memory")
# Each pair differs tenfold: (studies, rows, articles).
GROWTH = {
    "rows": ((1, 100_000, 1), (1, 1_000_000, 1)),
    "studies": ((30, 10_000, 30), (300, 10_000, 30)),
    "articles": ((3, 10_000, 100), (3, 10_000, 1000)),
}
WIDE = {
    "250 models, 200 items": ("classification", kinds.Size(models=250)),
    "1,000 labels, 25 models": ("classification", kinds.Size(labels=1000, items=2000)),
    "150 models, 57 tasks": ("scores", kinds.Size(models=150, labels=57, items=1140)),
    "Guardrails, 80 models": ("guardrails", kinds.Size(models=80)),
}


@dataclass(frozen=True)
class Run:
    scratch: Path
    repeats: int
    mmlu: Path | None
    kinds: tuple[str, ...]


def standard(run: Run) -> None:
    """30 studies of 10,000 short rows, each with an article of 1,400 words"""
    root = _frozen(newsroom.publication(run.scratch / "site", studies=30, rows=10_000, articles=30))
    baseline = _builds(root, run.repeats, cold=2.5, edited=0.4)
    _row("`serve`, save to reload", f"{reload_seconds(root, run.repeats * 2):.2f} s", "", "", "", "")
    if quarto := shutil.which("quarto"):
        project = newsroom.quarto_project(run.scratch / "quarto", root)
        render = [quarto, "render", str(project)]
        _times("Quarto, cold", measure(render), baseline)
        _times("Quarto, unchanged", measure(render), baseline)
        edit = partial(edit_prose, min(project.glob("*.qmd")))
        _times("Quarto, prose edit", measure(render, edit), baseline)


def mmlu(run: Run) -> None:
    """MMLU-Pro: 25 models, 12,032 questions"""
    root = _frozen(leaderboard.publication(run.scratch, run.mmlu))
    zipped = sum(path.stat().st_size for path in root.glob("data/*/raw/*"))
    print(f"{'Real' if run.mmlu else 'Generated'} files, {zipped / 1e6:.0f} MB of zips.\n")
    _builds(root, run.repeats, cold=3, edited=0.15, memory=600)
    archive, other, *_ = sizes = _sizes(root)
    print(
        f"\nZip {archive:.0f} MB ({_target(archive, 100)}), next largest file {other:.1f} MB "
        f"({_target(other, 5)}), site {sum(sizes):.0f} MB ({_target(sum(sizes), 250)})."
    )


def wide(run: Run) -> None:
    """Many models, labels or tasks, cold and once"""
    _head("", "Time", "Memory", "Target", "chiffres.json", "Site")
    for number, (title, (kind, size)) in enumerate(WIDE.items()):
        root = kinds.publication(run.scratch / str(number), kind, size)
        timing, figures = _cold(root), (root / "data/essai/chiffres.json").stat().st_size / 1e6
        memory = (f"{timing.megabytes:.0f} MB", _target(timing.megabytes, 1000))
        _row(title, f"{timing.seconds:.1f} s", *memory, f"{figures:.1f} MB", f"{sum(_sizes(root)):.0f} MB")


def tenfold(run: Run) -> None:
    """Ten times the models (250), labels (150) or words in an answer (300): × time / memory / bytes, once"""
    small, worst = kinds.Size(), 0.0
    _head("", "Models", "Labels", "Length")
    for kind in run.kinds:
        costs = []
        for what in ("", "models", "labels", "length"):
            size = replace(small, **{what: 10 * getattr(small, what)}) if what else small
            root = kinds.publication(run.scratch / kind, kind, size)
            timing = _cold(root)
            costs.append((timing.seconds, timing.megabytes, sum(_sizes(root))))
            shutil.rmtree(root)
        ratios = [[more / less for more, less in zip(cost, costs[0], strict=True)] for cost in costs[1:]]
        worst = max(worst, *map(max, ratios))
        _row(kind, *(" / ".join(f"{ratio:.1f}" for ratio in found) for found in ratios))
    print(f"\nAt worst {worst:.1f} times ({_target(worst, 12)}).")


def million(run: Run) -> None:
    """One study of a million short rows"""
    root = _frozen(newsroom.publication(run.scratch, studies=1, rows=1_000_000, articles=1))
    _builds(root, run.repeats, cold=2.5, edited=0.4)
    _row("Evidence page", f"{evidence_seconds(root):.2f} s", "", "", "", "")


def growth(run: Run) -> None:
    """Ten times the rows, studies or articles, cold, against the smaller"""
    _head(*TIMES)
    for what, sizes in GROWTH.items():
        roots = [
            _frozen(newsroom.publication(run.scratch / f"{what}{n}", studies=s, rows=r, articles=a))
            for n, (s, r, a) in enumerate(sizes)
        ]
        small, large = alternate([partial(_cold, root) for root in roots], run.repeats)
        _times(f"Ten times the {what}", large, small, 12)


WORKLOADS = {workload.__name__: workload for workload in (standard, mmlu, wide, tenfold, million, growth)}


@click.command()
@click.argument("workloads", nargs=-1, type=click.Choice([*WORKLOADS, "all"]))
@click.option("--repeats", default=3, show_default=True, help="Runs behind each median.")
@click.option(
    "--mmlu",
    "real",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with MMLU-Pro's own zips, to use instead of generated ones.",
)
@click.option("--kind", multiple=True, type=click.Choice(list(kinds.KINDS)), help="Only this, in tenfold.")
def main(workloads: tuple[str, ...], repeats: int, real: Path | None, kind: tuple[str, ...]) -> None:
    """Measure the WORKLOADS: by default standard, mmlu and wide.

    Quarto is measured too if it is on the PATH, and QUARTO_PYTHON has jupyter and pandas.
    """
    # As on a user's machine, the first build leaves the bytecode of Marbre and of its templates.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    machine = f"{platform.system()} {platform.machine()}, {cores()} cores, {memory:.0f} GiB"
    print(f"{machine}, Python {platform.python_version()}")
    for name in WORKLOADS if "all" in workloads else workloads or ("standard", "mmlu", "wide"):
        print(f"\n**{WORKLOADS[name].__doc__}** (`{name}`)\n")
        with tempfile.TemporaryDirectory(prefix="marbre-benchmark-") as scratch:
            WORKLOADS[name](Run(Path(scratch), repeats, real, kind or tuple(kinds.KINDS)))


def _frozen(root: Path) -> Path:
    """Strict, so that a sentence that is not verified stops the benchmark."""
    measure([*MARBRE, "build", "--strict", "--root", root])
    return root


def _cold(root: Path) -> Timing:
    for folder in ("site", ".marbre"):
        shutil.rmtree(root / folder, ignore_errors=True)
    return measure([*MARBRE, "build", "--root", root])


def _builds(root: Path, repeats: int, *, cold: float, edited: float, memory: int | None = None) -> Timing:
    """Prints a table, and gives the baseline."""
    build = partial(measure, [*MARBRE, "build", "--root", root])
    edit = partial(edit_prose, min(root.glob("content/articles/*.md")))
    runs = [partial(measure, [*BASELINE, root]), partial(_cold, root), build, partial(build, edit)]
    timings = alternate(runs, repeats)
    _head(*TIMES)
    _times("Baseline", timings[0], timings[0])
    _times("Cold", timings[1], timings[0], cold, memory)
    _times("Unchanged", timings[2], timings[0])
    _times("Prose edit", timings[3], timings[0], edited)
    return timings[0]


def _sizes(root: Path) -> list[float]:
    """Of the site's files, in megabytes, the largest first."""
    return sorted((p.stat().st_size / 1e6 for p in (root / "site").rglob("*") if p.is_file()), reverse=True)


def _times(
    title: str, timing: Timing, base: Timing, target: float | None = None, memory: int | None = None
) -> None:
    ratio, times = timing.seconds / base.seconds, (f"{timing.seconds:.2f} s", f"{timing.processor:.2f} s")
    used = f"{timing.megabytes:.0f} MB" + (f" ({_target(timing.megabytes, memory)})" if memory else "")
    _row(title, *times, f"{ratio:.2f}", _target(ratio, target) if target else "", used)


def _target(value: float, target: float) -> str:
    return f"{target:,}: {'met' if value <= target else 'MISSED'}"


def _head(*titles: str) -> None:
    _row(*titles)
    print("|---" * len(titles) + "|")


def _row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


main()
