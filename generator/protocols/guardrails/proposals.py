"""One task's first pass: each answer, read and paired, with the units that it proposes."""

from collections.abc import Sequence

import pandas as pd

from generator.answers import frames
from generator.answers.gold import who_labelled
from generator.answers.preparation import Corpus, Prepared, prepare, unreadable_policy
from generator.answers.reading import Reader
from generator.answers.runs import load_runs
from generator.data_classes import immutable
from generator.figures.model import Disclosure
from generator.measures.declare import Findings
from generator.problems import plural
from generator.protocols.guardrails.extractions import ExtractionCorpus, load_extractions
from generator.protocols.guardrails.merges import MergeCorpus
from generator.protocols.guardrails.partition import load_merges
from generator.protocols.guardrails.settings import Settings
from generator.protocols.guardrails.units import Proposal
from generator.readers.context import Context, Keys

_NO_MERGE = "Une réponse illisible ne propose aucune fusion, et ne confirme pas celles des autres modèles."


@immutable(eq=False)
class FirstPass:
    corpus: MergeCorpus | ExtractionCorpus
    answers: pd.DataFrame
    proposals: Sequence[Proposal]  # one for each answer
    of_units: tuple[str, ...]  # the breakdowns that units carry and answers do not
    findings: Findings


def load_first_pass(context: Context, settings: Settings, key: Keys) -> FirstPass:
    corpus = _corpus(context, settings, key)
    archived = {f"column {rule.column}": rule.column for rule in settings.guardrails.values() if rule.column}
    runs = load_runs(context, settings, key=key, values=archived, optional=archived)
    of_units = corpus.of_units if isinstance(corpus, MergeCorpus) else ()
    of_units = tuple(name for name in of_units if name in settings.breakdowns and name not in runs.frame)
    whole = settings.model_copy(
        update={"by": {n: path for n, path in settings.by.items() if n not in of_units}}
    )
    merges, extractions = settings.merges, settings.extractions
    sources = [merges.rows, merges.pairs] if merges else [extractions.gold] if extractions else []
    known = Corpus([corpus.items], [one for one in sources if one], corpus.items["item"].tolist(), "item")
    advice = f"In study.yaml, `{'merges' if merges else 'extractions'}` says how to read an answer."
    prepared = prepare(
        context, whole, runs, Reader(corpus.read, advice, ["item"], merges.read if merges else ()), known
    )
    answers, proposals = _proposals(context, settings, corpus, prepared)
    gold = who_labelled(
        context, settings, str(key[-1]) if key else settings.task or "gold", key=(*key, "labelled_by")
    )
    return FirstPass(corpus, answers, proposals, of_units, prepared.findings + gold + _policy(settings))


def _corpus(context: Context, settings: Settings, key: Keys) -> MergeCorpus | ExtractionCorpus:
    if settings.merges:
        return load_merges(context, settings, settings.merges, (*key, "merges"))
    assert settings.extractions, "the settings hold one or the other"
    return load_extractions(context, settings, settings.extractions, (*key, "extractions"))


def _proposals(
    context: Context, settings: Settings, corpus: MergeCorpus | ExtractionCorpus, prepared: Prepared
) -> tuple[pd.DataFrame, list[Proposal]]:
    answers = prepared.frame
    proposals = [
        proposal or (corpus.unread(item) if isinstance(corpus, ExtractionCorpus) else Proposal())
        for item, proposal in zip(answers["item"].tolist(), prepared.readings(), strict=True)
    ]
    answers = answers.assign(
        proposed=[len(proposal.units) for proposal in proposals],
        mistaken=[sum(unit.wrong for unit in proposal.units) for proposal in proposals],
    )
    if isinstance(corpus, MergeCorpus) and not corpus.settings.groups:
        truths = {item: corpus.truth(pair) for item, (pair, _) in corpus.asked.items()}
        answers["gold"] = frames.categorical([truths[item] for item in answers["item"].tolist()])
    elif settings.merges:
        answers = _with_unknown_rows(context, answers, proposals)
    return answers, proposals


def _with_unknown_rows(
    context: Context, answers: pd.DataFrame, proposals: Sequence[Proposal]
) -> pd.DataFrame:
    counts = [len(proposal.unknown_rows) for proposal in proposals]
    for row in [row for row, count in enumerate(counts) if count][:1]:
        message = (
            f"groups name {plural(sum(counts), 'unknown row')}, such as "
            f"{proposals[row].unknown_rows[0][:60]!r} "
            "here. They make no merge, and `unknown_rows` counts them."
        )
        context.problems.note(*frames.place_of(context, answers, row), message)
    unknown = frames.objects([", ".join(proposal.unknown_rows) for proposal in proposals])
    return answers.assign(
        unknown_rows=counts, names_unknown=[bool(count) for count in counts], unknown=unknown
    )


def _policy(settings: Settings) -> Findings:
    if settings.merges and settings.unreadable.policy == "wrong":
        return Findings(disclosures=[Disclosure("remark", {"text": _NO_MERGE})])
    return unreadable_policy(settings)
