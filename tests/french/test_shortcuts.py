"""Each quick way gives what the plain one does."""

import random
import re
from fractions import Fraction

from generator.figures.model import Cell, Measure
from generator.figures.ranks import round_half_away
from generator.french import numbers, typography
from generator.french.markup import verbatim_html


def test_a_cell_is_rounded_from_its_exact_fraction():
    chance = random.Random(0)
    for _ in range(5000):
        unit, decimals = chance.choice(["percent", "points", "number", "count"]), chance.randint(-1, 7)
        above = chance.randint(-2000, 2000) * chance.choice([1, 1, 1, 999, 10**9])
        below = chance.choice([1, 3, 8, 80, 400, 2000, 160_000])
        # A stored value is rounded, and so may fall on the other side of a half.
        cell = Cell({}, above / below + chance.choice([0, 9e-10, -9e-10]), above, below)
        measure = Measure("m", "", "", unit, "none", (cell,), decimals)
        value = measure.exact(cell)
        assert numbers.format_cell(measure, cell) == numbers.format_value(value, unit, decimals)
        factor = 100 if unit in ("percent", "points") else 1
        expected = round_half_away(numbers.exact(cell.value) * factor, decimals)
        assert numbers.shown(cell.value, unit, decimals) == expected


def test_a_size_changes_unit_where_it_would_round_to_a_thousand():
    for power, prefix in enumerate("kMGT", 1):
        for size in (1000**power * n // 1000 + step for n in (1001, 1050, 999_949) for step in (-1, 0)):
            written = numbers.format_number(Fraction(size, 1000**power), 1)
            assert numbers.format_size(size) == f"{written}\u00a0{prefix}o"
    assert numbers.format_size(999_950) == "1,0\u00a0Mo"


def test_a_typographic_rule_matches_only_where_one_of_its_signs_is():
    chance = random.Random(0)
    pieces = [*'"“”«»;!?:%‰€ -§°n1a.@/(\n\u00a0\ufdd2\ufdd3', "123", "www.", "doi:", "mailto:", "://", "a.b"]
    rules = [(signs, re.compile(pattern)) for signs, pattern, _ in typography._RULES]
    for _ in range(5000):
        text = "".join(chance.choices(pieces, k=5))
        for signs, pattern in (*rules, (typography._ADDRESS_SIGNS, typography.ADDRESS)):
            assert any(sign in text for sign in signs) or not pattern.search(text), text


def test_no_character_that_must_be_replaced_passes_for_printable():
    codes = [*range(9), 0x1F, 0x7F, *range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xD800, 0xFFFE, 0xFFFF]
    assert {verbatim_html(chr(code)) for code in codes} == {"\ufffd"}
