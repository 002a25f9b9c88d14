"""Reads one sentence, clause by clause, and judges each claim that it understands."""

from collections.abc import Sequence
from dataclasses import field
from functools import cached_property

from generator.articles.expressions.values import Checked
from generator.articles.sentences import DeclaredScope, Mark, Sentence
from generator.claims.french.clauses import Stretch, stretches
from generator.claims.french.discourse import Discourse
from generator.claims.french.meaning import Meaning
from generator.claims.french.tokens import tokenize
from generator.claims.mentions import Mentions
from generator.claims.model import Claim, Group, NotUnderstoodError, Sense, Span, Value
from generator.claims.relations import every
from generator.claims.topic import Topic
from generator.claims.verdicts import Surroundings, Verdict, judge
from generator.data_classes import immutable, mutable
from generator.figures.selection import Selection

_HE = ("il", "ils", "son", "sa", "ses")
_STRONG_LINKS = (":", ";", "—", "–")


@immutable(eq=False)
class Context:
    """What a sentence inherits from the text around it."""

    discourse: Discourse
    about: tuple[str, ...] = ()  # the model of its card or heading
    scope: DeclaredScope | None = None
    senses: Sequence[Sense] = ()
    values: Sequence[Value] = ()


@immutable(eq=False)
class Clause:
    """It has no verdicts if it was not understood."""

    tokens: range
    span: Span
    models: tuple[str, ...]  # those that it names, or else that it goes on about
    verdicts: Sequence[Verdict] = ()
    almost: Span | None = None  # words that would make a claim, but for those around them


@mutable
class Reading:
    sentence: Sentence
    topic: Topic
    context: Context
    mentions: Mentions
    after: Discourse
    clauses: list[Clause] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)  # those of all its clauses
    whole: bool = True  # each clause was understood and settled

    def add(self, clause: Clause) -> None:
        self.clauses.append(clause)
        self.verdicts += clause.verdicts
        self.whole &= bool(clause.verdicts) and all(v.truth is not None for v in clause.verdicts)

    @cached_property
    def continued(self) -> tuple[str, ...]:
        """The models that a pronoun in it may stand for, or whose card it is in."""
        before = self.context.discourse
        inherited = (*(before.subject.names if before.subject else ()), *before.named)
        return inherited if inherited and (self.context.about or self.mentions.has_pronoun()) else ()


def read_sentence(sentence: Sentence, topic: Topic, context: Context) -> Reading:
    tokens = tokenize(sentence, topic.phrases)
    reading = Reading(sentence, topic, context, Mentions(tokens), after=context.discourse.without_front())
    found = stretches(tokens) if tokens and not sentence.passage.quoted else [Stretch(0, len(tokens))]
    unread: list[Stretch] = []
    for stretch, following in zip(found, [*found[1:], None], strict=True):
        within = range(stretch.start, stretch.end)
        span = (tokens[stretch.start].start, tokens[stretch.end - 1].end) if within else (sentence.start,) * 2
        if stretch.link == ";":
            reading.after = reading.after.without_front()
        narrowed = following and _narrows(following, reading.mentions)
        verdicts, after = ([], None) if narrowed else _read_clause(reading, stretch, span, following)
        # It reads as a claim, but a clause beside it may change what it says.
        refused = bool(narrowed and stretch.readings) or any(v.claim.relation != "value" for v in verdicts)
        if after is None or not _stands_alone(reading, stretch, unread, verdicts):
            verdicts, after = [], _after_unread(reading, within)
            unread.append(stretch)
        reading.after = after
        goes_on = verdicts or sentence.passage.about or (within and tokens[within.start].word in _HE)
        subject = after.subject.names if after.subject and goes_on else ()
        almost = (tokens[stretch.almost[0]].start, tokens[stretch.almost[-1]].end) if stretch.almost else None
        models = reading.mentions.models(within) or subject
        reading.add(Clause(within, span, models, verdicts, almost or (span if refused else None)))
    return reading


def _narrows(following: Stretch, mentions: Mentions) -> bool:
    """« …, mais seulement sur les textes longs » and « … beta et gamma sur les textes longs » reach back."""
    in_list = following.link == "et" and any(m.end + 1 == following.start for m in mentions.of("model"))
    is_short = following.end - following.start <= 2
    return not following.readings and (following.qualifier or (in_list and (following.narrows or is_short)))


def _stands_alone(
    reading: Reading, stretch: Stretch, unread: Sequence[Stretch], verdicts: Sequence[Verdict]
) -> bool:
    """An unread clause may set a condition on those after it, or hold the start of their subject."""
    if not unread:
        return True
    if unread[-1].end + 1 == stretch.start and any(
        m.end == unread[-1].end for m in reading.mentions.of("model")
    ):
        return stretch.link != "et"
    # After a colon or a dash, a clause that gives its own measure and figure, or starts with its measure.
    first = verdicts[0].claim
    if stretch.link in _STRONG_LINKS and first.senses and (first.amounts or "aspect" in first.flags):
        return not any(before.qualifier for before in unread)
    is_bare_value = first.relation == "value" and not first.senses
    return stretch.link != ":" and not is_bare_value and not any(s.narrows or s.qualifier for s in unread)


def _after_unread(reading: Reading, within: range) -> Discourse:
    """Its subject is known if it starts with a model or a pronoun, or names only one."""
    mentions, before = reading.mentions, reading.after
    named = mentions.models(within)
    opening = range(within.start, min(within.start + 1, within.stop))
    if mentions.models(opening) or (len(named) == 1 and not mentions.has_pronoun(opening)):
        first = mentions.of("model", within)[0]
        listed = any(first.end + 1 == m.start or m.end + 1 == first.start for m in mentions.of("model"))
        return Discourse(None if listed else Group(names=named[:1]), named, None, before.front)
    impersonal = bool(within) and mentions.tokens[within.start].word in ("ce", "cela")
    goes_on = impersonal or reading.clauses or reading.context.about or mentions.has_pronoun(within)
    subject = before.subject if goes_on and not named else None
    return Discourse(subject, named or (before.named if goes_on else ()), None, before.front)


def _read_clause(
    reading: Reading, stretch: Stretch, span: Span, following: Stretch | None
) -> tuple[list[Verdict], Discourse | None]:
    """Of several readings, those that the study can settle best. They must agree."""
    if not stretch.readings:
        return [], None
    options: dict[tuple[Claim, ...], Discourse] = {}
    for features in stretch.readings:
        try:
            meaning = Meaning(reading.mentions.tokens, features, reading.after)
            options.setdefault(tuple(meaning.claims), meaning.after)
        except NotUnderstoodError:
            continue
    judged = [
        (_judge_all(reading, claims, stretch, span, following), after) for claims, after in options.items()
    ]
    judged = [
        option for option in judged if any(v.evaluations or v.claim.relation != "value" for v in option[0])
    ]
    if len(judged) < 2:
        return judged[0] if judged else ([], None)
    fewest = min(sum(not verdict.evaluations for verdict in verdicts) for verdicts, _ in judged)
    best = [option for option in judged if sum(not verdict.evaluations for verdict in option[0]) == fewest]
    verdicts, after = best[0]
    if len({every(verdict.truth for verdict in found) for found, _ in best}) > 1:
        return [Verdict(verdicts[0].claim, None, (), "it can be read in two ways")], after
    return verdicts, after


def _judge_all(
    reading: Reading, claims: Sequence[Claim], stretch: Stretch, span: Span, following: Stretch | None
) -> list[Verdict]:
    verdicts: list[Verdict] = []
    earlier = [verdict.claim for verdict in reading.verdicts]
    # In « alpha est premier et beta deuxième en anglais », the last words may cover both.
    later = range(stretch.start, following.end if following and following.link == "et" else stretch.end)
    for claim in claims:
        before = [*earlier, *(verdict.claim for verdict in verdicts)]
        main = [other for other in before if other.flags.isdisjoint({"aside", "remark"})][-1:]
        turns = "contrast" in claim.flags or "aside" in claim.flags or (stretch.contrast and not verdicts)
        same_model = (
            main and main[0].subject == claim.subject and main[0].relation == claim.relation == "rank"
        )
        senses = [sense for other in main for sense in other.senses] or reading.context.senses
        if (
            turns
            or same_model
            or ("overall" in claim.flags and not any("aspect" in c.flags for c in main) and main)
        ):
            senses = []
        tails = [c for c in claims if "tail" in c.flags and c.flags.isdisjoint({"contrast", "inherited"})]
        values = reading.mentions.values(range(0, later.stop))
        around = Surroundings(
            _cells_of(reading, claim, claims, span),
            reading.context.scope,
            [*senses, *(sense for tail in tails for sense in tail.senses)],
            [] if turns else [*values, *reading.context.values],
        )
        try:
            verdicts.append(judge(claim, reading.topic, around))
        except NotUnderstoodError as error:
            verdicts.append(Verdict(claim, None, (), str(error)))
    return verdicts


def _cells_of(reading: Reading, claim: Claim, claims: Sequence[Claim], span: Span) -> list[list[Selection]]:
    """Those that its clause prints, less those of another named measure; or else those that it checks."""
    amounts = (a for c in claims if c.senses and c.senses != claim.senses for a in (*c.amounts, c.times) if a)
    apart = {start for amount in amounts for start, _ in amount.spans}
    marks = [mark for mark in reading.sentence.marks if span[0] <= mark.span[0] < min(span[1], mark.span[1])]
    printed = [cells for m in marks if apart.isdisjoint(range(*m.span)) and (cells := m.origin.cells())]
    if printed or not (checks := checks_of(reading.sentence.marks)):
        return printed
    names = {name for group in (claim.subject, claim.other) if group for name in group.names}
    elsewhere = {sense.measure for sense in reading.mentions.senses()} - {
        sense.measure for sense in claim.senses
    }
    found = []
    for check in checks:
        cells = [cell for cell in check.origin.cells() if cell.measure.id not in elsewhere]
        if names <= {value for cell in cells for value in cell.at.values()}:
            found.append(cells)
    return [cells for cells in found if cells]


def checks_of(marks: Sequence[Mark]) -> list[Checked]:
    return [piece for mark in marks for piece in mark.pieces if isinstance(piece, Checked)]
