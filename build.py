#!/usr/bin/env python3
"""Runs `marbre` with the same arguments from .venv, which it sets up when needed."""

import hashlib
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(pins: str = "requirements.txt") -> None:
    """Install the pinned libraries and this project, unless the same pins are already installed."""
    sources = (ROOT / name for name in ("pyproject.toml", "requirements.txt", pins))
    # An editable install points at this folder, so a moved checkout needs a new one.
    wanted = hashlib.sha256(b"".join(path.read_bytes() for path in sources) + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"{pins}.sha256"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="ascii") == wanted:
        return

    import subprocess

    print(
        f"Setting up .venv from {pins}. This happens on first use and when the pins change.", file=sys.stderr
    )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    commands = [] if PYTHON.exists() else [[sys.executable, "-m", "venv", "--clear", str(VENV)]]
    commands.append([*pip, "--requirement", pins, "--editable", "."])
    # pip compiles what it copies, but not an editable project, which may then be compiled at every start.
    commands.append([str(PYTHON), "-m", "compileall", "-q", "generator"])
    for command in commands:
        if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
            sys.exit("The set-up failed: see above. Mend the cause, or delete .venv, and run this again.")
    stamp.write_text(wanted, encoding="ascii")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Marbre needs Python 3.11 or later.")
    set_up()
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "build")
    os.environ["MARBRE_ROOT"] = str(ROOT)
    # -P keeps the current folder, which may hold another `generator`, off the import path.
    command = [str(PYTHON), "-P", "-m", "generator", *arguments]
    if os.name == "nt":
        import subprocess

        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
