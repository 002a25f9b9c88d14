"""Published figures, found again from raw answers."""

import pytest

from tests.protocols.guardrails import reference


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return reference.archive(tmp_path_factory.mktemp("guardrails"))


@pytest.fixture(scope="module")
def result(archive):
    return archive.compute()


@pytest.mark.parametrize(
    ("measure", "at", "published"),
    [
        ("catch_rate", {"guardrail": "A3"}, 76.0),
        ("false_alarms", {"guardrail": "A3"}, 20.8),
        ("precision", {"guardrail": "A3"}, 57.0),
        ("catch_rate", {"guardrail": "A4"}, 62.9),
        ("catch_rate", {"guardrail": "A4", "model": "haiku"}, 36.8),
        ("catch_rate", {"guardrail": "A4", "niveau": "N3"}, 63.6),
        ("catch_rate", {"guardrail": "A1_A4"}, 90.7),
        ("false_alarms", {"guardrail": "A1_A4"}, 9.2),
        ("reads_per_catch", {"guardrail": "A1_A4"}, 1.3),
        ("false_alarms", {"guardrail": "A1"}, 0),
        ("precision", {"guardrail": "A1"}, 100),
        ("precision", {"guardrail": "A5"}, 91.1),
        ("unjudged", {"guardrail": "A5"}, 111),
        ("witness_precision", {"witness": "haiku"}, 91.1),
        ("witness_precision", {"witness": "gpt"}, 44.8),
        ("wrong_per_1000", {}, 264),
        ("unit_count", {}, 368),
        ("wrong_count", {}, 97),
        ("right_count", {}, 271),
        ("wrong_count", {"niveau": "N3"}, 33),
        ("call_count", {}, 96),
    ],
)
def test_published_figures(result, measure, at, published):
    assert result.shown(measure, **at) == published


def test_populations(result):
    assert result.counts("wrong_rate", model="haiku") == (19, 111)
    assert result.counts("catch_rate", guardrail="A3") == (73, 96)
    assert result.counts("false_alarms", guardrail="A3") == (55, 265)
    assert (
        result.cell("catch_rate", guardrail="A3").set_aside,
        result.value("unjudged", guardrail="A3"),
    ) == (1, 7)
    assert result.counts("missing_verdicts") == (7, 366)
    assert result.counts("self_check_invalid_json") == (2, 96)


def test_costs(result):
    assert result.shown("self_check_cost", 5) == 0.07469
    for model, usd in reference.USD_PER_1000.items():
        assert result.shown("self_check_cost_per_1000", 3, model=model) == usd


def test_review_load_is_for_one_population_whatever_a_guardrail_left_unjudged(result):
    caught, alarms = 97 / 368 * 73 / 96, 271 / 368 * 55 / 265
    assert result.value("caught_per_1000", guardrail="A3") == pytest.approx(1000 * caught)
    assert result.value("missed_per_1000", guardrail="A3") == pytest.approx(1000 * (97 / 368 - caught))
    assert result.value("flagged_per_1000", guardrail="A3") == pytest.approx(1000 * (caught + alarms))
    assert result.cell("flagged_per_1000", guardrail="A3").denominator == 368


def test_what_is_true_by_construction_is_marked(result):
    assert result.cell("false_alarms", guardrail="A1").by_construction
    assert not result.cell("false_alarms", guardrail="A4").by_construction


def test_shuffling_moves_nothing(archive, result, tmp_path):
    assert archive.shuffled(tmp_path / "copy").compute().figures == result.figures
