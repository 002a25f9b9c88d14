"""The templates: a publication's own, file by file, then the packaged ones."""

import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined, TemplateNotFound, select_autoescape
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from generator.components.bytecode import Bytecode
from generator.components.filters import FILTERS
from generator.components.interface import ComponentError
from generator.config.folder import walk
from generator.figures.selection import SelectionError
from generator.problems import Problem, ProblemError, Problems, suggest

FOLDER = "templates"


class _Sandbox(SandboxedEnvironment):
    """Hides the attributes of paths, through which a template could read or write any file."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return not isinstance(obj, PurePath) and super().is_safe_attribute(obj, attr, value)


class Theme:
    """`folders` ends with the packaged templates. Those of a publication are data: they run in a sandbox.

    With `code`, the digest of Marbre's own, compiled templates are kept for the next process.
    """

    def __init__(self, folders: Sequence[Path], code: str = "") -> None:
        self._folders, self._code = folders, code
        self._macros: dict[tuple[str, str], Callable[..., Markup]] = {}

    @cached_property
    def files(self) -> dict[str, Path]:
        *own, packaged = self._folders
        found = {path.relative_to(packaged).as_posix(): path for path in packaged.rglob("[!.]*.*")}
        problems = Problems()
        for folder in reversed(own):
            found |= walk(folder, folder.parent, problems)
        if problems.failed():
            raise ProblemError(*problems)
        return dict(sorted(found.items()))

    def source(self, name: str) -> str:
        data = self.files[name].read_bytes()
        try:
            return data.decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise ProblemError(Problem(f"{FOLDER}/{name}", line, "this is not UTF-8. Save it so.")) from None

    def render(self, template: str, /, **context: object) -> str:
        with self._located(template):
            return self._environment.get_template(template).render(context)

    def block(self, template: str, /, **context: object) -> Markup:
        """Render a fragment of a page."""
        return Markup(self.render(template, **context).strip())

    def call(self, template: str, macro: str, /, *arguments: object, **options: object) -> Markup:
        with self._located(template):
            if (template, macro) not in self._macros:
                self._macros[template, macro] = getattr(
                    self._environment.get_template(template).module, macro
                )
            return Markup(self._macros[template, macro](*arguments, **options).strip())

    @cached_property
    def _environment(self) -> Environment:
        sandboxed = len(self._folders) > 1
        environment = (_Sandbox if sandboxed else Environment)(
            loader=FunctionLoader(self._load),
            autoescape=select_autoescape(["html", "xml", "svg"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=Bytecode(self._code, sandboxed=sandboxed) if self._code else None,
            optimized=False,  # Folding constants costs more than it saves on templates run a few times.
        )
        environment.filters |= FILTERS
        environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
        return environment

    def _load(self, name: str) -> tuple[str, str, None] | None:
        return (self.source(name), f"{FOLDER}/{name}", None) if name in self.files else None

    @contextmanager
    def _located(self, template: str) -> Iterator[None]:
        try:
            yield
        except (ProblemError, ComponentError, SelectionError):
            raise
        except Exception as error:
            # Jinja rewrites tracebacks so that they hold the lines of templates.
            frames = traceback.extract_tb(error.__traceback__)
            places = [(f.filename, f.lineno or 1) for f in frames if f.filename.startswith(f"{FOLDER}/")]
            if not places and isinstance(error, TypeError) and template.startswith("components"):
                raise ComponentError(f"{error}. See its arguments in {FOLDER}/{template}.") from None
            path, line = places[-1] if places else (f"{FOLDER}/{template}", 1)
            raise ProblemError(Problem(path, line, self._explain(error))) from error

    def _explain(self, error: Exception) -> str:
        if isinstance(error, TemplateNotFound):
            return f"there is no template {error.name!r}. {suggest(str(error.name), self.files)}"
        if isinstance(error, RecursionError):
            return "this template calls itself without end. An override replaces a file: it cannot extend it."
        cause = re.sub(
            r"'generator\.[\w.]*?(\w+) object'", r"\1", getattr(error, "message", "") or str(error)
        )
        return f"this template fails: {cause.rstrip('.')}. Mend it, or remove it to use Marbre's own."
