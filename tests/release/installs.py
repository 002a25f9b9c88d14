"""Marbre installed as a stranger would have it, but without the network."""

import os
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-index", "--no-deps", "--no-build-isolation"]


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@dataclass(frozen=True)
class Install:
    home: Path
    variables: dict

    def path(self, name):
        return Path(sysconfig.get_path(name, "venv", {"base": self.home, "platbase": self.home}))

    def start(self, program, *arguments, cwd):
        inherited = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "MARBRE_ROOT")}
        return subprocess.Popen(
            [self.path("scripts") / program, *arguments],
            cwd=cwd,
            env=inherited | self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, *command, cwd, code=0):
        process = self.start(*command, cwd=cwd)
        output = process.communicate()[0]
        assert process.returncode == code and "Traceback" not in output, f"{command}\n{output}"
        return output


def install(source, home, variables):
    """A new environment that borrows this one's libraries.

    A folder named in a .pth file has its own .pth files ignored, so the editable checkout stays out of reach.
    """
    venv.create(home, symlinks=os.name != "nt")
    installed = Install(home, variables)
    borrowed = dict.fromkeys(map(sysconfig.get_path, ("purelib", "platlib")))
    (installed.path("purelib") / "borrowed.pth").write_text("\n".join(borrowed), encoding="locale")
    call(*PIP, "--python", home, "install", *OFFLINE, "--ignore-installed", source, cwd=home)
    return installed
