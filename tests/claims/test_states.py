"""What stands behind a sentence that the grammar does not read, and what surrounds one that it does."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from generator.components.library import Library
from generator.config.header import Words
from tests.articles.rendering import head_with, library
from tests.claims.studies import STUDIES, read, state, study


def with_words(words):
    wording, folder = Words.model_validate(words).plain(), SimpleNamespace(relpath="data/tri")
    study = replace(STUDIES.studies["tri"], words=wording, folder=folder)
    return Library({"tri": study}, STUDIES.figures)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Alpha excelle.", "unchecked"),
        ("Alpha excelle. {{ check(leads(accuracy.alpha)) }}", "vouched for"),
        ("Alpha excelle.\n\n{{ check(leads(accuracy.alpha)) }}", "vouched for"),
        ("Alpha excelle. {{ not_a_result('avis') }}", "vouched for"),
        ("Alpha excelle. {{ check(item_count == 300) }}", "unchecked"),
        ("Gamma excelle. {{ check(leads(accuracy.alpha)) }}", "false"),
        ("Alpha excelle, mais delta s'effondre. {{ check(leads(accuracy.alpha)) }}", "unchecked"),
        (
            "Alpha excelle, mais delta brille. {{ check(leads(accuracy.alpha), leads(latency.delta)) }}",
            "vouched for",
        ),
        ("Alpha éclabousse beta de sa supériorité. {{ check(accuracy.alpha > 70) }}", "unchecked"),
        ("{{ best(accuracy) }} excelle.", "vouched for"),
        ("{{ best(accuracy) }} excelle, mais delta enfonce beta.", "unchecked"),
        ("Alpha est le meilleur, ce qui ne surprendra personne.", "partly verified"),
        ("Alpha lit les tickets.", "no claim"),
        ("> Delta est le meilleur.", "no claim"),
    ],
)
def test_a_check_vouches_for_the_clause_whose_models_it_reads(text, expected):
    assert state(text) == expected


@pytest.mark.parametrize(
    ("text", "misplaced"),
    [
        ("Alpha trie {{ accuracy.alpha }} des tickets.", False),
        ("Alpha trie {{ accuracy.beta }} des tickets.", True),
        ("Alpha trie {{ accuracy.alpha }} des tickets, contre {{ accuracy.beta }} pour le suivant.", False),
        ("Alpha trie {{ accuracy.beta }} des tickets, et beta en trie {{ accuracy.alpha }}.", True),
        ("On relève {{ accuracy.beta }} pour alpha et {{ accuracy.alpha }} pour beta.", True),
        ("Alpha et beta trient {{ accuracy.alpha }} et {{ accuracy.beta }} des tickets.", False),
        ("Alpha lit vite. Il trie {{ accuracy.gamma }} des tickets.", True),
        ("Gamma brille avec son {{ max(accuracy) }}.", True),
        ("Alpha trie {{ accuracy.alpha.fr }} des tickets en anglais.", True),
        ("En anglais, alpha trie {{ accuracy.alpha }} des tickets.", True),
        ("En anglais, alpha trie {{ accuracy.alpha.en }} des tickets.", False),
    ],
)
def test_a_printed_value_must_be_that_of_the_words_beside_it(text, misplaced):
    assert any("but its words are about" in warning for warning in read(text).warnings) == misplaced


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Delta est premier.", "false"),
        ("Delta est premier. {{ check(leads(latency.delta)) }}", "verified"),
        ("{{ scope(latency) }} Tout change. Delta est premier.", "verified"),
        ("{{ scope(latency) }} Tout change.\n\nDelta est premier.", "false"),
        ("## Délais {{ scope(latency) }}\n\n### Détail\n\nDelta est premier.", "verified"),
        ("## Délais {{ scope(latency) }}\n\n## Suite\n\nDelta est premier.", "false"),
        ("{{ scope(latency) }} Alpha est le plus exact.", "verified"),
        ("{{ scope(langue='de') }} Beta est premier.", "verified"),
        ("{{ scope(accuracy.de) }} Beta est premier en français.", "false"),
        ("{{ scope(accuracy.de) }} Au total, alpha est premier.", "verified"),
        ("{{ scope(accuracy.de) }} Delta est le plus rapide.", "unchecked"),
        ("## En allemand\n\nAlpha est premier.", "unchecked"),
        ("## En français\n\nAlpha est premier.", "verified"),
        ("## Delta\n\nDernier, mais le plus rapide.", "verified"),
    ],
)
def test_the_measure_comes_from_words_then_cells_then_scope_then_headline(text, expected):
    assert state(text) == expected


def test_an_article_declares_its_scope_in_its_front_matter():
    assert state("Beta est premier.", head=head_with("scope: recall")) == "verified"
    assert "Did you mean 'de'" in read("Texte.", head=head_with("scope: langue='dee'")).errors[0]


def test_a_study_declares_its_own_words():
    studies = with_words(
        {
            "headline": "recall",
            "names": {"beta": ["le grand frère"], "de": ["outre-Rhin"]},
            "measures": {"recall": {"nouns": ["flair"], "high": ["vigilant"]}, "accuracy": "tri correct"},
        }
    )
    for text in ("Le grand frère gagne.", "Beta est le plus vigilant.", "Alpha a le meilleur tri correct."):
        assert state(text, studies) == "verified"
    assert state("Alpha a le meilleur flair.", studies) == "false"
    (warning,) = read("Texte.", with_words({"measures": {"recal": "flair"}})).warnings
    assert "Did you mean 'recall'" in warning


def test_a_verb_takes_a_share_of_what_its_measure_counts():
    studies = with_words({"measures": {"recall": {"nouns": ["doublon"], "verbs": ["retrouve"]}}})
    assert state("Alpha ne retrouve que {{ recall.alpha }} des doublons.", studies) == "verified"
    assert state("Alpha retrouve {{ recall.beta }} des doublons.", studies) == "false"
    assert state("Alpha retrouve {{ recall.alpha }} des réponses illisibles.", studies) != "verified"


def test_a_verb_takes_none_of_what_its_measure_counts():
    studies = with_words({"measures": {"recall": {"nouns": ["doublon"], "verbs": ["retrouve"]}}})
    assert state("Alpha ne retrouve aucun doublon.", studies) == "false"
    assert state("Alpha ne retrouve aucune réponse illisible.", studies) != "verified"


def test_a_comment_on_a_card_is_about_the_card_s_model():
    def cards(context, comments):
        return context.prose(comments["alpha"]) + context.prose(comments["delta"])

    text = '{{ cards(comments={"alpha": "Le plus rapide.", "delta": "Le plus rapide."}) }}'
    sentences = read(text, components={"cards": cards}).article.sentences
    assert [s.state for s in sentences if "rapide" in s.text] == ["false", "verified"]


def test_a_key_survives_rewording_but_not_a_change_of_meaning():
    def key(text):
        return read(text).article.sentences[-1].claims[0].key

    same = ("Alpha devance beta.", "Beta est battu par alpha.", "Alpha se trompe moins que beta.")
    assert {key(text) for text in same} == {"tri/accuracy: alpha beats beta"}
    others = (
        *("Beta devance alpha.", "Alpha devance beta en français.", "Alpha ne devance pas beta."),
        *("Alpha est plus rapide que beta.", "Alpha devance beta de trois points.", "Alpha est premier."),
        *("Alpha est dernier.", "Alpha dépasse 70 %.", "Alpha dépasse 80 %."),
    )
    assert len({key(text) for text in (same[0], *others)}) == len(others) + 1


def test_a_sentence_is_recorded_with_its_source_and_the_models_that_it_goes_on_about():
    done = read(
        "Alpha lit **vite**. Il trie {{ accuracy.alpha }} des `tickets`. {{ check(accuracy.alpha > 70) }}"
    )
    last = done.article.sentences[-1]
    assert last.source == "Il trie {{ accuracy.alpha }} des tickets. {{ check(accuracy.alpha > 70) }}"
    assert (last.models, last.measures) == ((("tri", "alpha"),), (("tri", "accuracy"),))


def test_verified_words_open_onto_the_cells_compared():
    done = read(
        "Alpha devance *beta*, et delta devance gamma.\n\nAlpha **devance** [beta](../b/) en français."
    )
    (claim,) = done.tree.xpath("//span[@class='claim']")
    assert (claim.text, claim.getparent().tag) == ("devance", "strong")
    assert claim.get("data-figure") == "tri/accuracy?langue=fr&model=alpha"
    assert claim.get("data-with") == "tri/accuracy?langue=fr&model=beta"
    assert " ".join(claim.get("data-claim").split()) == "Exactitude, fr : alpha 90,0 % ; beta 80,0 %"
    assert claim.get("data-with") in done.article.figures


def test_words_that_name_no_measure_open_onto_the_one_under_discussion():
    sentence = read("Le rappel varie. Alpha devance delta.").article.sentences[-1]
    assert sentence.state == "verified"
    assert {measure for _, measure in sentence.measures} == {"recall"}


@pytest.mark.parametrize("option", ["", ", corrected=false"])
def test_a_p_value_is_read_with_its_mention_of_the_correction(option):
    figures = study()
    accuracy = figures.measures["accuracy"]
    tests = tuple(test._replace(p_holm=min(1, 6 * test.p)) for test in accuracy.comparisons)
    studies = library(replace(figures, measures={"accuracy": replace(accuracy, comparisons=tests)}))
    p = f"p_value(accuracy.alpha, accuracy.gamma{option})"
    text = "L'avance d'alpha sur gamma est significative ({{ " + p + " }})."
    sentence = read(text, studies).article.sentences[-1]
    assert sentence.text.endswith("correction).")
    assert sentence.state == "verified"


def test_a_verified_lead_within_chance_gets_a_note_unless_the_article_says_so():
    assert "within chance" in read("Alpha devance beta.").notes[0]
    assert read("Alpha devance beta. L'écart n'est pas significatif.").notes == []


def test_a_figure_of_another_predicate_does_not_lend_it_its_measure():
    text = "Alpha est dernier, et {{ words(latency.alpha / latency.delta) }} fois plus lent que delta."
    assert state(text) == "false"


def test_a_declared_verb_is_read_around_its_negation():
    studies = with_words({"measures": {"unreadable": {"verbs": ["répond de travers"]}}})
    assert state("Alpha ne répond jamais de travers.", studies) == "verified"
    assert state("Beta ne répond jamais de travers.", studies) == "false"
