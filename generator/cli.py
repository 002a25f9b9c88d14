"""The `marbre` command. Each subcommand is a module of `generator.commands`, imported when called."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from generator import __version__

COMMANDS = (
    "build",
    "serve",
    "new",
    "add",
    "collect",
    "figures",
    "claims",
    "adopt",
    "sample",
    "diff",
    "correct",
    "review",
    "live",
    "verify",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"generator.commands.{cmd_name}").command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="marbre")
def cli() -> None:
    """Publish measured tests of language models, with every figure computed from archived answers.

    \b
    Example:
      marbre new mon-site
      marbre serve --root mon-site
    """


def main() -> None:
    # Messages quote French and model text, whatever the locale can encode.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Studies already run side by side; a thread pool in each would only make them wait for one another.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or pydantic would read the metadata of every installed library, in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # A build makes millions of small objects and few cycles. Collecting as often as Python does by default,
    # and once more on the way out, takes a tenth of its time.
    gc.set_threshold(700_000, 3, 3)
    # glibc keeps freed memory only up to the size of the largest block that it has seen. Without this one,
    # each step would get its buffers back from the system, page by page.
    bytes(16 << 20)
    try:
        cli(prog_name="marbre")
    finally:
        gc.freeze()
