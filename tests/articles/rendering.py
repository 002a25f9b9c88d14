"""Renders articles over invented figures, without a publication."""

from dataclasses import dataclass, replace
from datetime import date

import lxml.html
from markupsafe import Markup

from generator.articles.model import Article
from generator.build.render_article import render_article
from generator.components.interface import ComponentError
from generator.components.library import Library
from generator.config.study import Study, Wording
from generator.figures.model import Cell, Comparison, Figures, Measure
from generator.figures.selection import Selection
from generator.problems import Problems

HEAD = "---\ntitle: Essai\ndate: 2026-12-01\nstudy: tri\n---\n"
SETTINGS = {"unreadable": "wrong", "threshold": "0.5", "labels": ["oui", "non"], "run": {"on": "2026-08-21"}}


def rate(numerator, denominator, **at):
    value = numerator / denominator if denominator else None
    return Cell(at, value, numerator, denominator, (0.300642, 0.954413) if denominator else None)


def measure(name, unit, better, values, **options):
    cells = tuple(Cell({"model": model}, value) for model, value in values.items())
    return Measure(name, name.capitalize(), "", unit, better, cells, **options)


def _accuracy():
    counts = {"alpha": (35, 25), "beta": (30, 25), "gamma": (10, 13)}
    cells = [rate(sum(both), 80, model=model) for model, both in counts.items()]
    for model, (french, english) in counts.items():
        cells += [rate(french, 40, model=model, langue="fr"), rate(english, 40, model=model, langue="en")]
    cells.append(replace(rate(79, 80, model="majority"), ranked=False))
    tests = (
        Comparison({"model": "alpha"}, "beta", 0.0625, 80, 0.3, 0.3),
        Comparison({"model": "alpha"}, "gamma", 0.46, 80, 0.0001, 0.0003),
    )
    return Measure("accuracy", "Exactitude", "", "percent", "higher", tuple(cells), comparisons=tests)


def figures(*more, study="tri", models=("alpha", "beta", "gamma"), **options):
    """Accuracy is 75,0 %, 68,8 % and 28,8 %; alpha and beta tie in English."""
    recall = (rate(1, 10_000, model="alpha"), rate(1, 5, model="beta"), rate(0, 0, model="gamma"))
    measures = (
        _accuracy(),
        measure("errors", "count", "lower", {"alpha": 1, "beta": 25, "gamma": 57}, precision=0),
        measure("score", "number", "higher", {"alpha": 0.75, "beta": 0.7504, "gamma": 0.2}, precision=3),
        measure("length", "words", "none", {"alpha": 1, "beta": 21, "gamma": 4}, precision=0),
        measure("cost", "usd", "lower", {"alpha": 0.07469, "beta": 12.5, "gamma": 0}, precision=3),
        measure("latency", "seconds", "lower", {"alpha": 0.25, "beta": 185, "gamma": 4.2}),
        Measure("recall", "Rappel", "", "percent", "higher", recall),
        Measure("item_count", "Questions", "", "count", "none", (Cell({}, 80),), precision=0),
        Measure("last_date", "Fin", "", "date", "none", (Cell({}, 20260904),), precision=0),
        *more,
    )
    return Figures(study, {m.id: m for m in measures}, version=1, models=tuple(models), **options)


def library(*studies, drafts=()):
    def header(name):
        published = None if name in drafts else date(2026, 12, 1)
        return Study(
            name, "Tri", "scores", "CC0", published, "", (), frozenset(), SETTINGS, {}, Wording(), None, {}
        )

    return Library({f.study: header(f.study) for f in studies}, {f.study: f for f in studies})


def figure_html(selection, text, value, others=(), derivation=None):
    return Markup('<a href="#"><data value="{}" data-figure="{}">{}</data></a>').format(
        value, selection.id, text
    )


def table(context, *measures, caption=None):
    if not all(isinstance(selection, Selection) for selection in measures):
        raise ComponentError("table() takes measures.")
    for selection in measures:
        for cell in selection.along("model").values():
            context.cite(cell)
    name = context.attach("tableau.csv", b"a,b\n")
    return Markup('<figure data-csv="{}">{}</figure>').format(name, context.prose(caption) if caption else "")


@dataclass
class Rendered:
    article: Article
    problems: list

    def of(self, severity):
        return [f"{p.line}: {p.message}" for p in self.problems if p.severity == severity]

    @property
    def errors(self):
        return self.of("error")

    @property
    def warnings(self):
        return self.of("warning")

    @property
    def notes(self):
        return self.of("note")

    @property
    def tree(self):
        return lxml.html.fragment_fromstring(self.article.body, create_parent="div")

    @property
    def text(self):
        """With ordinary spaces."""
        return " ".join(self.tree.text_content().split())


STANDARD = library(figures(), figures(study="autre"), figures(study="brouillon"), drafts=["brouillon"])


def render(body, studies=STANDARD, *, head=HEAD, components=None, page=False):
    """With the usual head, the body starts on line 6."""
    problems, data = Problems(), (head + body).encode()
    blocks = {"table": table} | (components or {})
    article = render_article("essai", "essai.md", data, studies, blocks, figure_html, problems, page=page)
    return Rendered(article, list(problems))


def head_with(lines):
    """These lines start on line 5."""
    return HEAD.replace("study: tri\n", f"study: tri\n{lines}\n")
