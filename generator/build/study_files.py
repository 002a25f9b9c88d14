"""From one study's files to its figures, evidence and verdict tables. Importing this imports pandas."""

from collections.abc import Callable
from dataclasses import replace

from generator.build.cache import EVIDENCE, VERDICTS, Blobs, Files
from generator.collect.settings import read_settings
from generator.config.folder import FIGURES, SETTINGS
from generator.config.study import Study
from generator.config.yaml_files import read_yaml
from generator.datasets.verdicts import verdict_files
from generator.evidence.site_files import evidence_files
from generator.evidence.withholding import published_tables
from generator.figures.difference import compare
from generator.figures.stored import dump, fingerprint, load
from generator.problems import ProblemError, Problems
from generator.protocols.compute import compute
from generator.versions.model import FormerVersion
from generator.workers import in_parallel

_WORTH_A_FORK = 100_000  # verdicts


def study_files(
    study: Study, exhaustive: bool, on_read: Callable[[int], None], blobs: Blobs, problems: Problems
) -> tuple[None, Files]:
    _validate_collect(study, problems)
    computed = compute(study.folder, problems, on_read, exhaustive=exhaustive)
    figures = replace(computed.figures, inputs=study.inputs, fingerprint=fingerprint(study.inputs))
    tables = published_tables(computed, study)

    def evidence() -> Files:
        return blobs.put_all(evidence_files(tables, figures), EVIDENCE)

    def the_rest() -> Files:
        files = {FIGURES: blobs.put(dump(figures))}
        return files | blobs.put_all(verdict_files(tables, figures, study.title), VERDICTS)

    is_large = sum(len(verdicts.frame) for verdicts in computed.tables.values()) > _WORTH_A_FORK
    first, second = in_parallel([the_rest, evidence]) if is_large else (the_rest(), evidence())
    return None, first | second


def former_verdicts(former: FormerVersion) -> dict[str, bytes]:
    """Nothing if today's code does not give that version's figures. Its problems were those of its day."""
    study = former.study
    try:
        published = load(former.release.figures, FIGURES)
        computed = compute(study.folder, Problems(), exhaustive=published.exhaustive)
    except ProblemError:
        return {}
    figures = replace(computed.figures, inputs=published.inputs, fingerprint=published.fingerprint)
    if compare(published, figures).moved:
        return {}
    return dict(verdict_files(published_tables(computed, study), figures, study.title))


def _validate_collect(study: Study, problems: Problems) -> None:
    """The build never calls a model, but a misspelt key there is better found now."""
    file = study.folder.files[SETTINGS]
    if "collect" in study.settings and (document := read_yaml(file.path, file.relpath, problems)):
        read_settings(document, problems)
