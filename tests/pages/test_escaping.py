import pytest

from generator.components.theme import Theme
from generator.pages.layout import Layout
from generator.pages.model import Chrome, Site
from tests.pages.rendering import PACKAGED


def theme_with(tmp_path, source):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/t.html").write_text(source)
    return Theme([tmp_path / "templates", PACKAGED])


def test_text_is_escaped_once_wherever_a_template_prints_it(tmp_path):
    theme = theme_with(
        tmp_path,
        "{% macro m(x) %}{{ x }}{% endmacro %}{% set s %}{{ t }}{% endset %}{{ t }} {{ m(t) }} {{ s }}"
        " {{ t|e }} {% filter trim %}{{ t }}{% endfilter %}"
        " {% block b %}{{ t }}{% endblock %} {{ self.b() }}",
    )
    assert theme.render("t.html", t="<&").split() == ["&lt;&amp;"] * 7


@pytest.mark.parametrize("character", ["\x00", "\x0b", "\x1f", "\ud800", "\ufffe", "\uffff"])
def test_a_page_holds_nothing_that_xml_cannot_write(tmp_path, character):
    layout = Layout(theme_with(tmp_path, "é\t{{ t }}"), Chrome(Site("S", "https://example.org/")))
    assert layout.page("t.html", "t.html", t=character)[1].decode() == "é\t\ufffd"
