"""What an article may read."""

from collections.abc import Callable, Mapping

from generator.config.study import Study
from generator.data_classes import immutable
from generator.figures.model import Figures


@immutable
class Library:
    """Either mapping may load on demand. A study that failed to compute is in `studies` alone."""

    studies: Mapping[str, Study]
    figures: Mapping[str, Figures]
    unread: frozenset[str] = frozenset()  # studies whose study.yaml has an error
    # From a kind and its written settings to all its settings. Computed on demand: it imports pandas.
    defaults: Callable[[str, Mapping[str, object]], Mapping[str, object]] = lambda kind, written: written
