"""Hands the tests that an article derived to its next rendering, which then needs no numpy."""

from collections import defaultdict
from collections.abc import Iterable

import orjson

from generator.figures.records import Comparison, KnownTests


class DerivedTests:
    def __init__(self) -> None:
        self.by_study: dict[str, KnownTests] = defaultdict(dict)

    def dump(self, studies: Iterable[str]) -> bytes:
        return orjson.dumps([(name, self.by_study[name].items()) for name in studies], default=list)

    def load(self, data: bytes) -> None:
        """They must have been derived from the same figures."""
        for name, tests in orjson.loads(data):
            for (measure, at, versus), fields in tests:
                test = Comparison(*fields) if fields else None
                if test and test.interval:
                    test = test._replace(interval=(test.interval[0], test.interval[1]))
                self.by_study[name][measure, tuple(map(tuple, at)), versus] = test
