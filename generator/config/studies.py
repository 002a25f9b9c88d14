"""Finds the studies of a publication and joins each to those it uses."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from generator.config.folder import SETTINGS, StudyFolder, open_study
from generator.config.study import Declaration, Study
from generator.digests import file_digest
from generator.problems import Problem, ProblemError, Problems, suggest

Digest = Callable[[Path], str]
Declarations = dict[str, Declaration]


def load_studies(root: Path, problems: Problems, digest: Digest = file_digest) -> dict[str, Study]:
    """The studies whose study.yaml could be read, by name."""
    folders = study_folders(root, problems)
    return join_studies(folders, read_declarations(folders, problems), problems, digest)


def join_studies(
    folders: Sequence[StudyFolder], declared: Declarations, problems: Problems, digest: Digest
) -> dict[str, Study]:
    found = {f.name: _in_folder(declared[f.name], f, digest) for f in folders if f.name in declared}
    return resolve_uses(found, problems)


def find_study(root: Path, name: str, problems: Problems) -> Study:
    """One study, for the commands that take its name. Faults in unrelated studies do not stop them."""
    everything = Problems()
    studies = load_studies(root, everything)
    name = Path(name).name
    concerned = {name, *(studies[name].uses if name in studies else ())}
    problems.extend(p for p in everything if any(f"{p.path}/".startswith(f"data/{n}/") for n in concerned))
    problems.stop_if_failed()
    if name not in studies:
        raise ProblemError(Problem("data", 1, f"there is no study {name!r}. {suggest(name, studies)}"))
    return studies[name]


def study_folders(root: Path, problems: Problems) -> list[StudyFolder]:
    data = root / "data"
    paths = sorted(path for path in data.iterdir() if path.is_dir()) if data.is_dir() else []
    folders = [open_study(p, root, problems) for p in paths if not p.name.startswith((".", "__"))]
    for folder in folders:
        if folder.files and SETTINGS not in folder.files:
            hint = "Write it, or let `marbre add` do so; a folder whose name starts with a dot is ignored."
            problems.error(f"{folder.relpath}/{SETTINGS}", 1, f"this file is missing. {hint}")
    return [folder for folder in folders if SETTINGS in folder.files]


def read_study(folder: StudyFolder, problems: Problems, digest: Digest) -> Study | None:
    declared = read_declarations([folder], problems)
    return _in_folder(declared[folder.name], folder, digest) if declared else None


def read_declarations(folders: Sequence[StudyFolder], problems: Problems) -> Declarations:
    from generator.config.header import read_declaration  # pydantic, which a prose edit does without

    return {folder.name: found for folder in folders if (found := read_declaration(folder, problems))}


def _in_folder(declared: Declaration, folder: StudyFolder, digest: Digest) -> Study:
    digests = {name: digest(file.path) for name, file in folder.files.items()}
    return Study(**vars(declared), folder=folder, digests=digests)


def resolve_uses(studies: Mapping[str, Study], problems: Problems) -> dict[str, Study]:
    """Give each study the evidence of those it uses, and turn its `withhold` patterns into names."""
    resolved: dict[str, Study] = {}

    def resolve(study: Study, chain: tuple[str, ...]) -> Study:
        if study.name not in resolved:
            folder, digests, withheld = study.folder, dict(study.digests), set[str]()
            for name in study.uses:
                if fault := _fault_in_use(study, name, studies, chain):
                    problems.error(*study.place("uses"), fault)
                    continue
                used = resolve(studies[name], (*chain, name))
                folder = folder.using(used.folder)
                digests |= {f"uses/{name}/{file}": digest for file, digest in used.inputs.items()}
                withheld |= {f"uses/{name}/{file}" for file in used.withheld}
            withheld |= _withheld(study, folder, problems)
            resolved[study.name] = replace(
                study, folder=folder, digests=digests, withheld=frozenset(withheld)
            )
        return resolved[study.name]

    return {name: resolve(study, (name,)) for name, study in studies.items()}


def _fault_in_use(study: Study, name: str, studies: Mapping[str, Study], chain: tuple[str, ...]) -> str:
    if name not in studies:
        return f"there is no study {name!r} to use. {suggest(name, set(studies) - {study.name})}"
    if name in chain:
        return f"these studies use each other in a circle: {' → '.join((*chain, name))}. Remove one link."
    if studies[name].draft and not study.draft:
        return f"a published study cannot use the draft {name!r}. Publish that one first."
    if any(file.startswith(f"uses/{name}/") for file in study.folder.files):
        return f"uses/{name}/ is kept for the files of the study {name!r}. Rename this study's own folder."
    return ""


def _withheld(study: Study, folder: StudyFolder, problems: Problems) -> set[str]:
    names = set()
    for pattern in sorted(study.withheld):
        matched = folder.match(pattern) or folder.match(f"{pattern.rstrip('/')}/**")
        if not matched:
            hint = suggest(pattern, (file.name for file in folder.evidence))
            problems.error(
                *study.place("withhold"), f"{pattern!r} names no evidence file to withhold. {hint}"
            )
        names |= {file.name for file, _ in matched}
    return names
