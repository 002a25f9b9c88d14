"""Sentences about the study of `studies.py`, each with the state that it must get."""

import random
import re
from pathlib import Path

import pytest

from generator.claims.french import notation
from tests.articles.rendering import library
from tests.claims.derivations import derive
from tests.claims.studies import RIGHT, read, state, study


def sentences(name):
    return Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("sentence", sentences("true.txt"))
def test_a_true_claim_needs_no_check(sentence):
    done = read(sentence)
    assert done.article.sentences[-1].state == "verified"
    assert done.warnings == done.errors == []


@pytest.mark.parametrize("sentence", sentences("false.txt"))
def test_a_false_claim_is_named_with_its_figures_even_beside_a_check_that_holds(sentence):
    done = read(f"{sentence} {{{{ check(item_count == 300) }}}}")
    assert done.article.sentences[-1].state == "false"
    assert re.search(r"\n +\w+(\(.*\))?: \w+ \d", done.warnings[-1])


@pytest.mark.parametrize("sentence", sentences("not-understood.txt"))
def test_a_claim_with_a_word_or_a_doubt_too_many_is_named_and_not_judged(sentence):
    assert state(sentence) == "unchecked"


@pytest.mark.parametrize(
    "sentence",
    [
        "alpha devance beta" + ", qui devance beta" * 36 + ".",
        "alpha est " + "donc en français, aussi, " * 25 + "le meilleur.",
        "alpha devance beta" + ", qui devance gamma, deuxième" * 20 + ".",
        "alpha devance beta et " * 2000 + "delta.",
        "alpha devance beta" + " (avec alpha" * 45 + ".",
    ],
    ids=range(5),
)
def test_a_tangled_sentence_is_not_understood(sentence):
    assert state(sentence) == "unchecked"


@pytest.mark.parametrize("name", ["omega Inc.", "omega!", "omega:"])
def test_a_sentence_may_end_on_a_name_that_ends_in_a_stop(name):
    studies = library(study({**RIGHT, name: (10, 10, 10)}))
    assert state(f"Alpha devance {name}", studies) == "verified"
    assert state(f"Le meilleur est {name}", studies) == "false"


def test_nothing_that_the_grammar_accepts_crashes_a_build():
    chance = random.Random(0)
    openings = ("", "Alpha devance beta. ", "Alpha est premier, et ", "Tous les modèles dépassent 40 % et ")
    made = [f"{chance.choice(openings)}{' '.join(derive(chance))}." for _ in range(300)]
    assert len(read("\n\n".join(made)).article.sentences) > 300


def test_every_rule_that_the_grammar_uses_is_defined():
    rules = notation.grammar().rules
    assert [name for name, rule in rules.items() if not rule.children] == []
    nodes = [option for rule in rules.values() for option in rule.children]
    for node in nodes:
        nodes += node.children if node.kind != "rule" else ()
    assert {node.name for node in nodes if node.kind == "rule"} == set(rules) - {
        *("Clause", "Break", "Qualifier", "Narrows")
    }
