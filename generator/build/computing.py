"""Second stage: compute each study that is not withdrawn."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path

from generator.build.cache import Blobs, Files
from generator.build.publication import Publication
from generator.build.reporter import Reporter
from generator.build.steps import Step, run_steps
from generator.config.study import Study
from generator.corrections.files import withdrawn_studies
from generator.data_classes import immutable
from generator.problems import ProblemError, Problems, out_of_memory
from generator.versions.ledger import read_ledger


@immutable
class Computed:
    publication: Publication
    files: Mapping[str, Files]  # of each study that could be computed: chiffres.json, evidence/…, verdicts/…


def compute_studies(publication: Publication) -> Computed:
    request, withdrawn = publication.request, withdrawn_studies(publication.corrections)
    progress = _Progress(request.reporter)
    studies = {name: study for name, study in publication.studies.items() if name not in withdrawn}
    sizes = {name: sum(f.path.stat().st_size for f in s.folder.evidence) for name, s in studies.items()}
    exhaustive = frozen_exhaustively(request.snapshot.root)
    steps: dict[str, Step[None]] = {
        name: Step(
            (study.digests, study.withheld, name in exhaustive),
            partial(_compute, study, name in exhaustive, partial(progress.read, name)),
        )
        for name, study in sorted(studies.items(), key=lambda pair: -sizes[pair[0]])
    }

    def prepare(names: list[str]) -> int:
        progress.begin({name: sizes[name] for name in names})
        import_module("generator.build.study_files")  # once, rather than in each worker
        # A study that outweighs all the others runs alone, and spreads its own work over the cores.
        return int(2 * sizes[names[0]] > sum(sizes[name] for name in names))

    try:
        results = run_steps(request, "study", type(None), steps, prepare, progress.finish)
    finally:
        request.reporter.end()
    request.problems.extend(problem for name in studies for problem in results[name].problems)
    return Computed(publication, {name: results[name].files for name in studies if results[name].files})


def frozen_exhaustively(root: Path) -> set[str]:
    """The first methods listed every cell and test, and a study keeps all that it froze."""
    try:
        studies = read_ledger(root).studies
    except ProblemError:  # The next stage reports it.
        return set()
    return {name for name, entries in studies.items() if entries and entries[0].methods == 1}


def _compute(
    study: Study, exhaustive: bool, on_read: Callable[[int], None], blobs: Blobs, problems: Problems
) -> tuple[None, Files]:
    from generator.build.study_files import study_files  # pandas, which a warm build does without

    try:
        return study_files(study, exhaustive, on_read, blobs, problems)
    except MemoryError:
        raise ProblemError(out_of_memory(study.place()[0])) from None


class _Progress:
    """Counts the bytes of evidence: half as they are read, and the rest when their study is done."""

    def __init__(self, reporter: Reporter) -> None:
        self._reporter = reporter
        self._left: dict[str, int] = {}

    def begin(self, sizes: dict[str, int]) -> None:
        self._left = sizes
        self._reporter.begin("Computing", sum(self._left.values()))

    def read(self, name: str, size: int) -> None:
        amount = min(size // 2, self._left[name])
        self._left[name] -= amount
        self._reporter.advance(amount)

    def finish(self, name: str) -> None:
        self._reporter.advance(self._left.pop(name))
