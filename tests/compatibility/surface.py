"""What a release offers, as lines that can be stored and looked for in a later one."""

import inspect

import click
from lxml import html

from generator import api
from generator.articles.functions.registry import FUNCTIONS
from generator.cli import cli


def interface():
    context = click.Context(cli)
    for name in cli.list_commands(context):
        yield f"marbre {name}"
        for parameter in cli.get_command(context, name).params:
            yield from (f"marbre {name} {flag}" for flag in parameter.opts if flag.startswith("-"))
    for name in api.__all__:
        yield from _described(f"generator.api.{name}", getattr(api, name))
    yield from (f"{{{{ {name}() }}}}" for name in FUNCTIONS)


def _described(name, value):
    yield name
    if inspect.isfunction(value):
        parameters = inspect.signature(value).parameters.values()
        yield from (
            f"{name}({p.name})" for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        )
    elif inspect.isclass(value):
        for member in {*vars(value), *inspect.get_annotations(value)}:
            if not member.startswith(("_", "model_")):
                yield from _described(f"{name}.{member}", vars(value).get(member))


def printed_figures(page):
    """Each figure of a page, as its id and its text."""
    tree = html.fromstring(page.read_text(encoding="utf-8"))
    return {f"{data.get('data-figure')} = {data.text_content()}" for data in tree.iterfind(".//data")}
