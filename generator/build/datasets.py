"""Sixth stage: each study's zip, and those of its earlier versions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from urllib.parse import unquote

from generator.build.cache import VERDICTS, Blobs, Files, within
from generator.build.contents import Contents
from generator.build.steps import Done, Step, run_steps
from generator.config.study import Study
from generator.data_classes import immutable
from generator.datasets.archive import Packing, write_dataset
from generator.datasets.layout import WORKBOOK
from generator.datasets.model import Dataset
from generator.datasets.secret_scan import NOT_A_KEY, check_keys
from generator.problems import Problems
from generator.versions.model import FormerVersion

_LARGE_FILE = 1 << 20


@immutable
class Packed:
    contents: Contents
    results: Mapping[str, Done[Dataset]]  # by study
    former: Files  # the zips of replaced versions

    def datasets(self, studies: Iterable[str]) -> dict[str, Dataset]:
        results = self.results
        return {name: dataset for name in studies if name in results and (dataset := results[name].value)}

    def key(self, study: str) -> tuple[str, str]:
        """What a page that shows this study depends on."""
        dataset = self.results[study].digest if study in self.results else ""
        return self.contents.context.study_keys[study], dataset


def pack_datasets(contents: Contents) -> Packed:
    context, problems = contents.context, contents.context.request.problems
    tables, cited = _shown_by_articles(contents)
    common = (context.request.snapshot.under("templates/"), contents.site.title, contents.site.url)
    steps = {
        name: Step(
            (common, context.study_keys[name], tables[name], cited[name]),
            partial(_dataset, contents, name, tables[name], list(cited[name])),
        )
        for name in contents.studies
    }
    for name in contents.studies:
        steps |= _key_scans(context.studies[name])
    former = {
        f"{old.study.name}/v{old.release.version}": Step(
            (common, old.study.digests, old.study.withheld, old.release), partial(_former, contents, old)
        )
        for old in context.plan.former
        if old.study.name in contents.studies
    }
    steps |= former
    results = run_steps(context.request, "dataset", Dataset, steps, prepare=lambda missing: 0)
    problems.extend(problem for done in results.values() for problem in done.problems)
    problems.stop_if_failed()
    files = {path: sha for name in former for path, sha in results[name].files.items()}
    return Packed(contents, {name: results[name] for name in contents.studies}, files)


def _shown_by_articles(contents: Contents) -> tuple[dict[str, dict[str, str]], dict[str, dict[str, None]]]:
    """By study: the CSVs of tables, and the ids of figures, with those of sentences first."""
    articles = contents.articles.values()
    tables: dict[str, dict[str, str]] = defaultdict(dict)
    for article in articles:
        for attachment in article.attachments:
            for study in attachment.studies:
                tables[study][f"{article.name}/{attachment.name}"] = attachment.text
    shown = {figure: None for article in articles for figure in article.figures}
    written = (f for article in articles for c in article.citations if not c.block for f in c.figures)
    cited: dict[str, dict[str, None]] = defaultdict(dict)
    # Sorted, so that moving a sentence leaves the zip as it is.
    for figure in (*sorted(shown.keys() & written), *sorted(shown)):
        cited[unquote(figure.partition("/")[0])][figure] = None
    return tables, cited


def _key_scans(study: Study) -> dict[str, Step[Dataset]]:
    """Apart from the zip, which an edited table changes, and with a step for each large file."""

    def scan(names: list[str], blobs: Blobs, problems: Problems) -> tuple[None, Files]:
        check_keys(study, names, problems)
        return None, {}

    batches: dict[str, list[str]] = defaultdict(list)
    for name, file in study.folder.files.items():
        batches[name if file.path.stat().st_size > _LARGE_FILE else ""].append(name)
    rules = (study.settings.get(NOT_A_KEY), study.withheld)
    return {
        f"{study.name}/keys/{batch}": Step(
            (rules, {n: study.digests[n] for n in names}), partial(scan, names)
        )
        for batch, names in batches.items()
    }


def _dataset(
    contents: Contents,
    name: str,
    tables: Mapping[str, str],
    cited: list[str],
    blobs: Blobs,
    problems: Problems,
) -> tuple[Dataset, Files]:
    context, site = contents.context, contents.site
    computed = within(context.computed[name], VERDICTS)
    verdicts = {file: blobs.read(sha) for file, sha in computed.items()}
    study, release = context.studies[name], context.plan.releases[name]
    packing = Packing(study, release, site.title, site.url, context.theme.render, verdicts, tables, cited)
    dataset, files = _zip(packing, blobs, problems)
    return dataset, files | {f"donnees/{name}/{name}.xlsx": computed[WORKBOOK]}


def _former(
    contents: Contents, old: FormerVersion, blobs: Blobs, problems: Problems
) -> tuple[Dataset, Files]:
    from generator.build.study_files import former_verdicts  # pandas

    _check_former_keys(old, contents.context.studies[old.study.name], problems)
    site, render, verdicts = contents.site, contents.context.theme.render, former_verdicts(old)
    return _zip(Packing(old.study, old.release, site.title, site.url, render, verdicts), blobs, problems)


def _check_former_keys(old: FormerVersion, study: Study, problems: Problems) -> None:
    """A key that a correction removed is still in the version before it."""
    files, today = old.study.folder.files, set(study.digests.values())
    check_keys(
        old.study, (name for name in files if old.study.digests[name] not in today), found := Problems()
    )
    remedy = (
        f"Revoke it, and stop serving that version: `marbre correct --study {study.name} --withhold-earlier`."
    )
    for problem in found:
        fault = f"in version {old.release.version}, this file holds what looks like an API key."
        problems.error(problem.path, problem.line, f"{fault} {remedy}")


def _zip(packing: Packing, blobs: Blobs, problems: Problems) -> tuple[Dataset, Files]:
    dataset = write_dataset(blobs.scratch(), packing, problems)
    path = f"donnees/{packing.study.name}/{dataset.name}"
    return dataset, {path: blobs.keep_scratch(dataset.sha256), f"{path}.sha256": blobs.put(dataset.checksum)}
