"""Works out every call that a study declares, and which of them its archive still lacks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import field
from pathlib import Path
from typing import Any

from jinja2 import TemplateSyntaxError

from generator.collect.archive import Archive, Archived
from generator.collect.calls import Call, key_of
from generator.collect.prompts import SANDBOX, Prompt, explain, read_prompt
from generator.collect.settings import After, CollectSettings, read_settings
from generator.config.folder import SETTINGS, StudyFolder, nfc
from generator.config.source import Source
from generator.config.yaml_files import Document, read_yaml
from generator.data_classes import immutable
from generator.problems import Problem, ProblemError, Problems, suggest
from generator.readers.repeated_problems import RepeatedErrors
from generator.readers.rows import Row, read_rows
from generator.readers.values import as_text

# An item's id, the variables of its prompt, and the labels that tie it to an earlier answer.
_Question = tuple[str, dict[str, Any], dict[str, str | int]]


@immutable
class Job:
    """One model in one pass. If it `follows` another pass, its calls are those known so far."""

    pass_name: str
    model: str
    follows: str | None
    archive: Archive
    archived: Mapping[tuple[str, ...], Archived]
    calls: list[Call]
    pending: list[Call]


@immutable
class Plan:
    root: Path
    folder: StudyFolder
    document: Document
    settings: CollectSettings
    retry_failed: bool = False
    only_passes: tuple[str, ...] = ()
    only_models: tuple[str, ...] = ()
    _items: dict[tuple[str, ...], dict[str, Row]] = field(default_factory=dict)

    def place(self, *keys: str) -> tuple[str, int]:
        return self.document.at("collect", *keys)

    def jobs(self, problems: Problems) -> list[Job]:
        return [
            self.job(name, model, problems)
            for name in self.settings.passes
            for model in self.settings.models_of(name)
            if name in (self.only_passes or [name]) and model in (self.only_models or [model])
        ]

    def job(self, name: str, model: str, problems: Problems) -> Job:
        found, after = Problems(), self.settings.passes[name].after
        archive = Archive(self.folder, name, model)
        archived = archive.read(found)
        calls = self._calls(name, model, found)
        # A failure that is to be made again holds no answer to protect, so its call may have changed.
        again = {call.key for call in calls if self.retry_failed and call.key in archived}
        kept = {key: line for key, line in archived.items() if not (key in again and line.failed)}
        if not found.failed():
            _compare(calls, kept, found)
        problems.extend(found)
        pending = [call for call in calls if call.key not in kept]
        return Job(name, model, after.pass_name if after else None, archive, archived, calls, pending)

    def _calls(self, name: str, model: str, problems: Problems) -> list[Call]:
        one, settings = self.settings.passes[name], self.settings.models[model]
        parameters = settings.parameters(one.parameters)
        questions, calls = list(self._questions(name, model, problems)), list[Call]()
        for version in one.prompts:
            try:
                prompt = self._prompt(name, version)
                asked = [(item, prompt.messages(values, item), tie) for item, values, tie in questions]
            except ProblemError as error:
                problems.extend(error.problems)
                continue
            for repeat in range(1, one.repeats + 1):
                run: dict[str, str | int] = {"model": model, "prompt": version, "repeat": repeat}
                calls += [
                    Call({"id": item, **run, **tie}, settings.id, prompt.digest, messages, parameters)
                    for item, messages, tie in asked
                ]
        return calls

    def _prompt(self, name: str, version: str) -> Prompt:
        path = nfc(self.settings.passes[name].prompts[version]).removeprefix("./")
        files = {file.name: file for file in self.folder.evidence}
        if path not in files:
            message = f"the study has no prompt file {path!r}. {suggest(path, files)}"
            raise ProblemError(Problem(*self.place("passes", name, "prompts", version), message))
        return read_prompt(files[path])

    def _questions(self, name: str, model: str, problems: Problems) -> Iterator[_Question]:
        items, after = self._read_items(name, problems), self.settings.passes[name].after
        if after is None:
            yield from ((item, {**row.data, "item": row.data}, {}) for item, row in items.items())
            return
        place = self.place("passes", name, "after", "when")
        try:
            when = SANDBOX.compile_expression(after.when or "true", undefined_to_none=False)
        except TemplateSyntaxError as error:
            problems.error(*place, f"{error.message}. Write a Jinja expression, without braces.")
            return
        for answer in self._earlier_answers(name, after, model, problems):
            item = as_text(answer.get("id"))
            if item not in items or answer.get("output") is None:
                continue
            values = {**items[item].data, "item": items[item].data, "answer": answer}
            try:
                wanted = bool(when(values))
            # The expression is its author's code, which can fail in any way.
            except Exception as error:
                problems.error(*place, f"for item {item!r}, {explain(error, values)}")
                return
            if wanted:
                yield (
                    item,
                    values,
                    {f"after_{key}": answer[key] for key in ("prompt", "repeat") if key in answer},
                )

    def _earlier_answers(
        self, name: str, after: After, model: str, problems: Problems
    ) -> list[dict[str, Any]]:
        place = self.place("passes", name, "after")
        if after.pass_name:
            if model not in self.settings.models_of(after.pass_name):
                problems.error(*place, f"{model} is not in the pass {after.pass_name!r}. List `models` here.")
            lines = Archive(self.folder, after.pass_name, model).read(problems)
            answers = [line.record for line in lines.values()]
        else:
            rows = list(
                read_rows(self.folder, Source.model_validate({"files": after.files}), problems, place)
            )
            answers = [row.data for row in rows if as_text(row.data.get("model")) == model]
            if rows and not answers:
                hint = suggest(model, {as_text(row.data.get("model")) for row in rows} - {""})
                advice = "Collect its answers there first, or leave it out of this pass with `models`."
                problems.error(*place, f"no row of these files has {model!r} as its `model`. {advice} {hint}")
        if twice := [key for key, count in Counter(map(key_of, answers)).items() if count > 1]:
            message = (
                f"{model} has two earlier answers for item {twice[0][0]!r} in one run. Name fewer files."
            )
            problems.error(*place, message)
        items = self._read_items(name, problems)
        if answers and items and not any(as_text(answer.get("id")) in items for answer in answers):
            problems.error(
                *place, "no earlier answer has the `id` of one of this pass's items. Check `items`."
            )
        return answers

    def _read_items(self, name: str, problems: Problems) -> dict[str, Row]:
        files, place = self.settings.passes[name].items, self.place("passes", name, "items")
        if files in self._items:
            return self._items[files]
        items, found = dict[str, Row](), Problems()
        with RepeatedErrors(found) as errors:
            for row in read_rows(self.folder, Source.model_validate({"files": files}), found, place):
                if not (item := as_text(row.data.get("id"))):
                    errors.error("no id", row.shown, row.line, "this item has no `id`. Give each its own.")
                elif (first := items.setdefault(item, row)) is not row:
                    message = f"the id {item!r} is already that of {first.shown}:{first.line}. Change one."
                    errors.error("same id", row.shown, row.line, message)
        if not items and not found.failed():
            found.error(*place, "these files hold no item. Write one a line, each with an `id`.")
        problems.extend(found)
        if not found.failed():
            self._items[files] = items
        return items


def open_plan(root: Path, folder: StudyFolder, problems: Problems) -> Plan:
    file = folder.files[SETTINGS]
    document = read_yaml(file.path, file.relpath, problems)
    if document and not document.data.get("collect"):
        advice = "Add one with `models` and `passes`, as in `marbre collect --help`."
        problems.error(file.relpath, 1, f"there is no `collect:` section. {advice}")
    elif document and (settings := read_settings(document, problems)):
        return Plan(root, folder, document, settings)
    raise ProblemError


def _compare(calls: list[Call], archived: Mapping[tuple[str, ...], Archived], problems: Problems) -> None:
    """Report archived calls that differ from the planned ones: the first line of each kind of change."""
    planned = {call.key: call for call in calls}
    first: dict[tuple[str, str], Archived] = {}
    for key, line in archived.items():
        if change := _change(planned.get(key), line.record):
            first.setdefault(("failed" if line.failed and change != "gone" else change, key[2]), line)
    for (change, version), line in first.items():
        report = problems.warning if change == "gone" else problems.error
        report(line.relpath, line.line, _CHANGES[change].format(version=version))


def _change(call: Call | None, record: Mapping[str, Any]) -> str | None:
    if call is None:
        return "gone"
    expected = {
        "model_id": call.model_id,
        "prompt_hash": call.prompt_hash,
        "parameters": call.parameters,
        "input_hash": call.input_hash,
    }
    return next((name for name, value in expected.items() if record.get(name) != value), None)


_CHANGES = {
    "gone": "study.yaml no longer asks for this call. Remove the line if its answer must not count.",
    "failed": "this call failed, and its settings have changed since. Run with --retry-failed.",
    "model_id": "this answer came from a model with another `id`. Declare the new model under another name.",
    "prompt_hash": "the file of prompt {version!r} has changed since this answer. "
    "Restore it, and declare the new text as another version.",
    "parameters": "this answer was made with other parameters. Restore them, or declare another pass.",
    "input_hash": "this answer's item has changed since it was asked. "
    "Restore the item, or remove its answers to have them collected again.",
}
