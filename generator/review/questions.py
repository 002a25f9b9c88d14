"""Chooses the sentences to ask about. It reads their subjects, never their wording."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from generator.articles.model import Article, SentenceRecord
from generator.data_classes import immutable
from generator.review.moves import Move, Moves

_FEWEST_WORDS = 4  # of a sentence that stands alone: below that it is a label
# How much of a sentence nothing checks.
_EXPOSURE = {"unchecked": 3, "no claim": 2, "partly verified": 2, "vouched for": 1}


@immutable
class Question:
    article: str  # its path
    sentence: SentenceRecord
    moves: tuple[Move, ...]  # the most telling first
    risk: int


def questions(article: Article, moved: Moves) -> Iterator[Question]:
    """A verified sentence needs no review, and the build already names a false one."""
    paragraphs: dict[int, list[SentenceRecord]] = defaultdict(list)
    for sentence in article.sentences:
        paragraphs[sentence.paragraph].append(sentence)
    own = moved.study == (article.study or article.studies[0])
    for sentence in article.sentences:
        if sentence.state in _EXPOSURE and not sentence.quoted:
            weighed = _weighed(sentence, paragraphs[sentence.paragraph], moved, own)
            if weighed:
                moves = tuple(move for move, _ in weighed.most_common())
                yield Question(article.path, sentence, moves, max(weighed.values()) + _exposure(sentence))


def _exposure(sentence: SentenceRecord) -> int:
    """Printed figures follow the data by themselves, so a sentence made of words alone is more exposed."""
    return _EXPOSURE[sentence.state] + (not sentence.figures)


def _weighed(
    sentence: SentenceRecord, paragraph: Sequence[SentenceRecord], moved: Moves, own: bool
) -> Counter[Move]:
    """The moves that bear on a sentence, each with its weight. `own`: the study is the article's own."""
    named = {model for study, model in sentence.models if study == moved.study}
    nearby = {model for other in paragraph for study, model in other.models if study == moved.study}
    measures = {measure for study, measure in sentence.measures if study == moved.study}
    discussed = {measure for other in paragraph for study, measure in other.measures if study == moved.study}
    figures = {figure for other in paragraph for figure in other.figures}
    is_label = len(paragraph) == 1 and not named and len(sentence.text.split()) < _FEWEST_WORDS
    # A title, a heading or a caption has no paragraph to say what it is about.
    alone = own and len(paragraph) == 1 and not sentence.measures
    # Studies share models and words, so the figures that a paragraph reads tell which one it is about.
    read = {unquote(figure.partition("/")[0]) for figure in figures}
    is_elsewhere = not own and bool(read) and moved.study not in read
    if is_label or is_elsewhere or not (nearby or discussed or alone):
        return Counter()
    topic, text = discussed or {moved.headline}, sentence.text.casefold()
    weights = Counter[Move]()
    for move in moved.moves:
        main = move.measure == moved.headline and not move.within
        mentioned = all(moved.names.get(value, value).casefold() in text for value in move.within)
        # Everyday words name counts: « sans appeler de modèle » discusses no ranking by calls.
        in_words = move.measure in topic and mentioned and (move.directed or nearby)
        if not (main or move.figure in figures or in_words):
            continue
        on_topic = move.measure in topic
        if move.subject in named:
            weight = 3 * (move.reranked + move.at_an_end) + 2 * move.large
        elif named or (on_topic and (nearby or discussed)):
            weight = move.reranked + move.at_an_end or (move.large and move.figure in figures)
        else:
            weight = alone and move.at_an_end
        if weight:
            weights[move] = weight + (move.measure in measures) + on_topic
    return weights
