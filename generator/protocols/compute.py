"""From a study's folder to its figures and verdict tables."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from generator.answers import presentation
from generator.answers.unmatched_files import note_unmatched_files
from generator.config.folder import SETTINGS, StudyFolder
from generator.config.study_settings import RunSettings, StudySettings
from generator.config.yaml_files import read_yaml
from generator.data_classes import immutable
from generator.figures.model import Figures, Measure
from generator.measures import reliability, sizes
from generator.measures.declare import Aggregate, Findings, Verdicts, fact
from generator.measures.measure import Plan, carry_out, plan
from generator.measures.samples import with_samples
from generator.measures.table import DeclarationError, Table
from generator.problems import Problem, ProblemError, Problems, suggest
from generator.protocols.kinds import KINDS, Kind, load_kind
from generator.protocols.shared_gold import check_shared_gold
from generator.readers.context import Context

# Raise this with any change that can move a figure computed from the same files, and list the mended
# fault in differences/mended/.
METHODS = 2


@immutable(eq=False)
class Computed:
    figures: Figures  # at version 0, without inputs or fingerprint
    tables: Mapping[str, Verdicts]


def compute(
    folder: StudyFolder,
    problems: Problems,
    progress: Callable[[int], None] | None = None,
    models: Collection[str] = (),
    exhaustive: bool = False,
) -> Computed:
    """`progress` gets the size of each piece read. With `models`, the others are left out before pairing.

    `exhaustive` lists every cell and test, with no limit, as a study frozen at revision 1 does.
    """
    # Errors that other studies left in `problems` must not stop this one.
    own = Problems()
    try:
        context, kind, settings = open_settings(folder, own, progress, models)
        context = replace(context, exhaustive=exhaustive)
        findings = kind.findings(context, settings)
        check_shared_gold(context, settings, findings)
        own.stop_if_failed()
        if isinstance(settings, RunSettings):
            note_unmatched_files(context, settings)
        computed = _computed(context, settings, findings)
        own.stop_if_failed()
    finally:
        problems.extend(own)
    return computed


def open_settings(
    folder: StudyFolder,
    problems: Problems,
    progress: Callable[[int], None] | None = None,
    models: Collection[str] = (),
) -> tuple[Context, Kind, StudySettings]:
    document = read_yaml(folder.files[SETTINGS].path, f"{folder.relpath}/{SETTINGS}", problems)
    if document is None:
        raise ProblemError
    name = document.data.get("kind")
    if not isinstance(name, str) or name not in KINDS:
        fault = f"there is no kind {name!r}." if name else "'kind' is missing."
        raise ProblemError(Problem(*document.at("kind"), f"{fault} {suggest(str(name), KINDS)}"))
    kind = load_kind(name)
    settings = document.validate(kind.Settings, problems)
    if settings is None:
        raise ProblemError
    return Context(folder, document, problems, progress, models), kind, settings


def _computed(context: Context, settings: StudySettings, findings: Findings) -> Computed:
    findings = _without_left_out(context, settings, findings)
    tables = _tables(context, settings, findings)
    models = _models(tables.values())
    if not context.exhaustive:
        sizes.check_models(context, models)
    plans = _plans(context, settings, findings, tables)
    if not context.exhaustive:
        sizes.check_cells(context, list(plans.values()))
    measures = with_samples(_measures(context, findings, plans), tables)
    for id, planned in plans.items():
        reliability.warn_of_reversal(context, measures[id], planned)
    added: list[Measure] = []
    if findings.headline in plans:
        added += reliability.detectable(measures[findings.headline], plans[findings.headline])
    if models:
        added.append(
            fact("model_count", len(models), label="Modèles", definition="Modèles comparés dans l'étude.")
        )
    measures |= {one.id: one for one in added if one.id not in (*measures, *settings.leave_out)}
    said = (*findings.disclosures, *reliability.small_samples(context, findings, tables))
    figures = Figures(
        context.folder.name,
        measures,
        methods=METHODS,
        models=models,
        disclosures=said,
        exhaustive=context.exhaustive,
    )
    finished = {name: table.finished() for name, table in tables.items()}
    return Computed(presentation.presented(context, settings, figures, findings.names), finished)


def _without_left_out(context: Context, settings: StudySettings, findings: Findings) -> Findings:
    known = [*(found.id for found in findings.aggregates), *reliability.DETECTABLE, "model_count"]
    for id in settings.leave_out:
        if id == findings.headline:
            context.problems.error(*context.at("leave_out"), f"{id!r} is this study's main measure. Keep it.")
        # Some measures need several models, so a selection of models may well lack them.
        elif id not in known and not context.models:
            context.problems.error(
                *context.at("leave_out"), f"there is no measure {id!r}. {suggest(id, known)}"
            )
    context.problems.stop_if_failed()
    return replace(
        findings, aggregates=[one for one in findings.aggregates if one.id not in settings.leave_out]
    )


@contextmanager
def _reporting(context: Context, declared: Aggregate | Measure) -> Iterator[None]:
    try:
        yield
    except DeclarationError as error:
        place = (declared.origin if isinstance(declared, Aggregate) else None) or context.at("kind")
        context.problems.error(*place, f"measure {declared.id!r}: {error}")


def _plans(
    context: Context,
    settings: StudySettings,
    findings: Findings,
    tables: Mapping[str, Table],
) -> dict[str, Plan]:
    plans: dict[str, Plan] = {}
    ids = set()
    for declared in findings.aggregates:
        with _reporting(context, declared):
            if not str(declared.id).isidentifier() or declared.id.startswith("_"):
                raise DeclarationError("an article could not name it. Use letters, digits and _ only.")
            if declared.id in ids:
                raise DeclarationError("two measures have this id. Rename one.")
            ids.add(declared.id)
            if isinstance(declared, Aggregate):
                # Only a listed cell can be marked as true by construction.
                is_whole = context.exhaustive or any(
                    rule.measure == declared.id for rule in settings.by_construction
                )
                table = tables[declared.verdicts.name]
                plans[declared.id] = plan(declared, table, exhaustive=is_whole, planned=settings.planned)
    context.problems.stop_if_failed()
    return plans


def _measures(context: Context, findings: Findings, plans: Mapping[str, Plan]) -> dict[str, Measure]:
    measures: dict[str, Measure] = {}
    for declared in findings.aggregates:
        with _reporting(context, declared):
            measures[declared.id] = (
                carry_out(plans[declared.id]) if isinstance(declared, Aggregate) else declared
            )
    context.problems.stop_if_failed()
    return measures


def _tables(context: Context, settings: StudySettings, findings: Findings) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    orders = presentation.orders(settings)
    for declared in findings.aggregates:
        if isinstance(declared, Aggregate):
            verdicts = declared.verdicts
            if verdicts.name not in tables:
                tables[verdicts.name] = Table(verdicts, orders)
            elif tables[verdicts.name].verdicts is not verdicts:
                message = f"two verdict tables are called {verdicts.name!r}. Rename one."
                raise ProblemError(Problem(*declared.origin or context.at("kind"), message))
    return tables


def _models(tables: Iterable[Table]) -> tuple[str, ...]:
    found: dict[str, None] = {}
    for table in tables:
        if "model" in table.columns:
            real = table.grouping(("model",), (), None)
            extra = table.flags("extra") if "extra" in table.columns else None
            groups = zip(real.keys, real.rows, strict=True)
            found |= {key["model"]: None for key, rows in groups if extra is None or not extra[rows[0]]}
    return tuple(found)
