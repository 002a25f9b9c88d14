from fractions import Fraction

import pytest

from generator.protocols.guardrails.amounts import Identity, read_amount


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (12, "12"),
        (0.1, "0.1"),
        ("1 234,50 €", "1234.5"),
        ("1\u202f234,50", "1234.5"),
        ("$1,234.50", "1234.5"),
        ("1.234,50 EUR", "1234.5"),
        ("1'234.50", "1234.5"),
        ("1,234,567", "1234567"),
        ("0,125", "0.125"),
        ("Total: 12.50.", "12.5"),
        ("Total - 12.50", "12.5"),
        (".5", "0.5"),
        ("-$3.20", "-3.2"),
        ("−3,20", "-3.2"),
        ("(3.20)", "-3.2"),
    ],
)
def test_amounts(written, expected):
    assert read_amount(written) == Fraction(expected)


@pytest.mark.parametrize(
    "written",
    ["", "n/a", "12 ou 13", "12 13", "1.2.3", "12,34.5", "2026-01-02", True, None, [1], float("nan")],
)
def test_what_is_not_one_amount(written):
    assert read_amount(written) is None


def test_the_decimal_setting_settles_three_digits_after_a_mark():
    assert (read_amount("1,234"), read_amount("1.234")) == (1234, Fraction("1.234"))
    assert (read_amount("1,234", ","), read_amount("1.234", ",")) == (Fraction("1.234"), 1234)


def test_an_identity_is_exact():
    amounts = {"a": Fraction("0.1"), "b": Fraction("0.2"), "c": Fraction("0.3")}
    assert Identity.parse("a + b = c").gap(amounts) == 0
    assert Identity.parse("-a * (1 + 0.2) == c / 3").gap(amounts) == Fraction("0.22")
    assert Identity.parse("a + d = c").gap(amounts) is None
    assert Identity.parse("a / 0 = c").gap(amounts) is None


@pytest.mark.parametrize(
    "text", ["a + b", "a = b = c", "f(a) = b", "a ** 9 = b", "a.b = c", "'1' = a", "= a"]
)
def test_an_identity_holds_arithmetic_alone(text):
    with pytest.raises(ValueError, match="is not an identity"):
        Identity.parse(text)
