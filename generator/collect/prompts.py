"""Prompt files: Jinja templates, sandboxed because a study may come from someone else."""

import hashlib
import traceback
from collections.abc import Mapping
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, UndefinedError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from generator.collect.calls import Message
from generator.config.folder import StudyFile
from generator.data_classes import immutable
from generator.problems import Problem, ProblemError, suggest


class _Sandbox(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # Or `item.values` would print a method of dict in the prompt, in place of the item's field.
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def _printed(value: Any) -> Any:
    if value is None:
        raise ValueError("a null would be printed as 'None'. Write `or ''` after it")
    return value


SANDBOX = _Sandbox(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_printed)
# Nothing random: a call must be the same question when a run resumes.
SANDBOX.globals.pop("lipsum")
SANDBOX.filters.pop("random")


@immutable
class Prompt:
    relpath: str
    digest: str
    template: Template

    def messages(self, variables: Mapping[str, Any], item: str) -> list[Message]:
        """The file's text is the user's message; a `{% set system %}` block is the system's."""
        try:
            module = self.template.make_module(dict(variables))
            system, user = str(getattr(module, "system", "")).strip(), str(module).strip()
            # Half a surrogate pair, which JSON allows in an item, would crash a tokenizer.
            (system + user).encode()
        # A template runs its author's code, which can fail in any way.
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            compiled = next((f.lineno for f in reversed(frames) if f.filename == "<template>"), None)
            line = self.template.get_corresponding_lineno(compiled or 0)
            message = f"for item {item!r}, {explain(error, variables)}"
            raise ProblemError(Problem(self.relpath, line, message)) from None
        if not user:
            raise ProblemError(
                Problem(self.relpath, 1, f"for item {item!r}, the prompt is empty. Write one.")
            )
        parts = (("system", system), ("user", user))
        return [{"role": role, "content": content} for role, content in parts if content]


def read_prompt(file: StudyFile) -> Prompt:
    data = file.path.read_bytes()
    try:
        template = SANDBOX.from_string(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ProblemError(
            Problem(file.relpath, line, "this is not UTF-8. Save the file as UTF-8.")
        ) from None
    except TemplateSyntaxError as error:
        advice = "Mend the template; literal braces go between {% raw %} and {% endraw %}."
        message = f"{str(error.message).rstrip('.')}. {advice}"
        raise ProblemError(Problem(file.relpath, error.lineno, message)) from None
    return Prompt(file.relpath, hashlib.sha256(data).hexdigest(), template)


def explain(error: Exception, variables: Mapping[str, Any]) -> str:
    cause = f"{str(error).rstrip('.')}."
    if not isinstance(error, UndefinedError) or "'" not in cause:
        return cause
    nested = [name for value in variables.values() if isinstance(value, dict) for name in value]
    hint = suggest(cause.split("'")[-2], nested if "has no attribute" in cause else variables)
    return f"{cause} {hint}"
