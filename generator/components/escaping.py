"""Jinja's escaping, without the `Markup` that it makes of each printed value only to join it to the page."""

from typing import Any

from jinja2 import Template
from markupsafe import Markup, escape


def escaped(value: object) -> str:
    """The same text as `markupsafe.escape`."""
    if type(value) is str:
        text = value.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace('"', "&#34;").replace("'", "&#39;")
    return value if type(value) is Markup else escape(value)


class EscapingTemplate(Template):
    @classmethod
    def from_code(cls, *arguments: Any, **options: Any) -> Template:
        template = super().from_code(*arguments, **options)
        # Compiled code calls `escape` only to print. A Jinja that renamed it would just keep its own.
        template.root_render_func.__globals__["escape"] = escaped
        return template
