"""The part of Marbre that a zip carries, so that it replays where Marbre is not installed."""

from pathlib import Path

from generator.datasets.layout import CODE

_PACKAGE = Path(__file__).parent.parent
_STAGES = ("stats", "figures", "config", "readers", "measures", "answers", "protocols")
_PATTERNS = (
    *("__init__.py", "api.py", "decoding.py", "digests.py", "folding.py", "limits.py", "problems.py"),
    *("data_classes.py", "workers.py"),
    *(f"{stage}/**/*" for stage in _STAGES),
    *("datasets/__init__.py", "datasets/layout.py", "datasets/replay.py"),
    *("differences/__init__.py", "differences/for_replay.py"),
    *("french/__init__.py", "french/dates.py", "french/numbers.py"),
)
_SUFFIXES = (".py", ".yaml")


def carried_files() -> dict[str, bytes]:
    paths = [path for pattern in _PATTERNS for path in _PACKAGE.glob(pattern) if path.suffix in _SUFFIXES]
    named = {path.relative_to(_PACKAGE).as_posix(): path for path in paths if not path.name.startswith(".")}
    # A checkout made on Windows has other line ends.
    files = {name: path.read_bytes().replace(b"\r\n", b"\n") for name, path in named.items()}
    files["LICENSE"] = _licence().encode()
    return {CODE + name: files[name] for name in sorted(files)}


def _licence() -> str:
    if (_PACKAGE.parent / "pyproject.toml").is_file():
        return (_PACKAGE.parent / "LICENSE").read_text(encoding="utf-8")
    from importlib.metadata import distribution  # slow to import, and only an installed Marbre needs it

    return distribution("marbre").read_text("licenses/LICENSE") or ""
