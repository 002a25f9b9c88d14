from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from generator.figures.model import Cell, Measure
from generator.french import numbers, words
from generator.french.dates import format_date, format_date_range
from generator.french.markup import prose_html, verbatim_html
from generator.french.typography import typeset


def visible(text):
    """~ is a no-break space, and ^ a narrow one."""
    return text.replace("\u00a0", "~").replace("\u202f", "^")


@given(st.integers(-(10**7), 10**7), st.sampled_from([1, 8, 80, 400, 2000]), st.integers(0, 3))
def test_rounding_is_half_away_from_zero(numerator, denominator, decimals):
    expected = (Decimal(numerator) / denominator).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP) + 0
    written = f"{expected:,f}".replace(",", "^").replace(".", ",").replace("-", "−")
    assert visible(numbers.format_number(Fraction(numerator, denominator), decimals)) == written


@given(
    st.floats(-1e15, 1e15) | st.integers(-(10**12), 10**12).map(lambda n: float(f"{n}5e-4")),
    st.sampled_from(["percent", "number"]),
    st.integers(-2, 6),
)
@example(0.285, "percent", 0)
@example(1.005, "number", 2)
def test_a_float_is_rounded_as_the_decimal_that_it_prints_as(value, unit, decimals):
    expected = numbers.format_value(Fraction(str(value)), unit, decimals)
    assert numbers.format_value(value, unit, decimals) == expected


def test_a_cell_is_rounded_from_its_counts():
    cell = Cell({}, 23 / 80, 23, 80, (0.2, 0.39455))
    measure = Measure("m", "", "", "percent", "higher", (cell,))
    assert visible(numbers.format_cell(measure, cell)) == "28,8~%"
    assert visible(numbers.format_interval(measure, cell)) == "20,0 à 39,5~%"
    assert numbers.format_cell(measure, Cell({}, None, 0, 0)) == "—"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (numbers.format_value(-0.0004, "points", 1), "0,0~point"),
        (numbers.format_value(0.0196, "points", 1), "2,0~points"),
        (numbers.format_value(20261201, "date", 0), "1er~décembre 2026"),
        (numbers.format_difference(0.06, "percent", 1), "+6,0~points"),
        (numbers.format_number(1250, -2), "1^300"),
        (numbers.format_exact(12.5), "12,5"),
        (numbers.format_size(1), "1~octet"),
        (numbers.format_size(999_960), "1,0~Mo"),
        (numbers.format_duration(0.25), "250~ms"),
        (numbers.format_duration(59.97), "1~min"),
        (numbers.format_duration(7500), "2~h~05~min"),
        (format_date(date(2026, 8, 2), year=False), "2~août"),
        (format_date_range(date(2026, 8, 1), date(2026, 8, 4)), "du 1er au 4~août 2026"),
        (format_date_range(date(2025, 8, 2), date(2026, 8, 4)), "du 2~août 2025 au 4~août 2026"),
        (format_date_range(date(2026, 8, 4), date(2026, 8, 4)), "le 4~août 2026"),
        (words.counted(0, "erreur"), "0~erreur"),
        (words.counted(1200, "jeu de données"), "1^200~jeux de données"),
        (words.counted(2, "cas mal formé"), "2~cas mal formés"),
        (words.counted(2, "total"), "2~totaux"),
        (words.join_list(["a", "b", "c"]), "a, b et c"),
        (words.elided("que", "Éole") + words.elided("de", "onze"), "qu’de "),
    ],
)
def test_formats(text, expected):
    assert visible(text) == expected


def test_cardinals_agree_with_unicode_s_rules():
    engine = RbnfEngine.for_language("fr")
    for number in [*range(302), 1000, 1001, 21_000, 80_000, 200_000, 2_000_001]:
        spelt = engine.format_number(number).text_by_ruleset
        for gender in ("masculine", "feminine"):
            expected = spelt[f"spellout-cardinal-{gender}"].replace("-et-", " et ")
            assert words.cardinal(number, feminine=gender == "feminine") == expected


def test_ordinals():
    expected = {
        **{1: "premier", 4: "quatrième", 5: "cinquième", 19: "dix-neuvième", 21: "vingt et unième"},
        **{80: "quatre-vingtième", 81: "quatre-vingt-unième", 91: "quatre-vingt-onzième", 3: "troisième"},
        **{101: "cent unième", 200: "deux centième", 1000: "millième", 10**6: "millionième"},
    }
    assert {number: words.ordinal(number) for number in expected} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Quoi? Oui ! Non; bref: 5%", "Quoi^? Oui^! Non^; bref~: 5~%"),
        ('l\'a dit "oui" et «non»...', "l’a dit «~oui~» et «~non~»…"),
        ("de -3 à 1 200, gpt-4, 83-92", "de −3 à 1^200, gpt-4, 83-92"),
        ("Quoi ?! (vraiment ?)", "Quoi^?! (vraiment^?)"),
        ("qwen3:4b à 12:30", "qwen3:4b à 12:30"),
        ("voir https://a.example/l'a?b=1%20;c : oui", "voir https://a.example/l'a?b=1%20;c~: oui"),
    ],
)
def test_typography(text, expected):
    assert visible(typeset(text)) == expected
    assert typeset(typeset(text)) == typeset(text)


def test_ordinals_are_raised_but_not_in_names_or_addresses():
    html = prose_html("le 1er, la 2de, le XXIe <b>, 17b_16e, Le Ver, https://a.example/?a=2e")
    assert html.count("<sup>") == 3
    assert "&lt;b&gt;" in html


def test_a_model_s_text_is_escaped_and_isolated_but_not_typeset():
    assert verbatim_html("it's <b>: 1er") == "it&#39;s &lt;b&gt;: 1er"
    assert verbatim_html("a ديفيد ميشيل 3") == 'a <bdi lang="ar">ديفيد ميشيل</bdi> 3'
    assert verbatim_html("a\u202eb") == "a\ufffdb"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("… قال: «نعم».", '<bdi lang="ar" dir="rtl">… قال: «نعم».</bdi>'),
        ("قالت شركة <b> نعم!", '<bdi lang="ar" dir="rtl">قالت شركة &lt;b&gt; نعم!</bdi>'),
        ("Text:\nשלום!\nAnswer?", 'Text:\n<bdi lang="he" dir="rtl">שלום!</bdi>\nAnswer?'),
        ("نعم means yes.", '<bdi lang="ar">نعم</bdi> means yes.'),
        ("He wrote قال (هو «نعم»).", 'He wrote <bdi lang="ar">قال (هو «نعم»)</bdi>.'),
        ("He agreed (نعم).", 'He agreed (<bdi lang="ar">نعم</bdi>).'),
    ],
)
def test_punctuation_goes_with_the_script_that_it_belongs_to(text, html):
    assert verbatim_html(text) == html


def test_the_punctuation_of_french_prose_stays_outside_a_right_to_left_word():
    assert prose_html(", نعم.") == ', <bdi lang="ar">نعم</bdi>.'
