"""The parser and the lint skip what cannot match. They must find just what trying everything finds."""

import random
from functools import cache
from pathlib import Path

from generator.articles.sentences import Passage
from generator.claims.french.notation import grammar
from generator.claims.french.parser import Parser, Part
from generator.claims.french.tokens import tokenize
from generator.claims.lint import patterns
from generator.claims.lint.claims import Subjects, read_words
from generator.claims.topic import Topic
from tests.claims.studies import RIGHT, study


def some_sentences(count):
    """Those of the corpora, half of them with a stray word."""
    chance = random.Random(0)
    files = sorted(Path(__file__).parent.glob("*.txt"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines() if "{" not in line]
    for words in map(str.split, chance.sample(lines, count)):
        if chance.random() < 0.5:
            words.insert(chance.randrange(len(words)), chance.choice(chance.choice(lines).split()))
        yield Passage(1, typed=" ".join(words)).sentences()[0]


def plain_parser(tokens):
    @cache
    def match(node, start):
        at_hand = tokens[start : start + 1]
        match node.kind:
            case "word":
                return [(start + 1, ()) for token in at_hand if not token.forms.isdisjoint(node.words)]
            case "tag":
                tags = [tag for token in at_hand for tag in token.tags if tag.kind == node.name]
                return [(tag.end, ((tag.kind, tag.meaning),)) for tag in tags]
            case "set":
                return [(start, node.features)]
            case "not":
                return [] if match(node.children[0], start) else [(start, ())]
            case "part":
                inner = match(node.children[0], start)
                return [(end, ((node.name, Part(found, start, end)),)) for end, found in inner]
            case "choice" | "rule":
                found = [each for child in node.children for each in match(child, start)]
                return list(dict.fromkeys(found)) if node.kind == "rule" else found
        reached = [(start, ())]
        if node.kind == "repeat":
            for done, before in reached:
                reached += [(end, before + more) for end, more in match(node.children[0], done) if end > done]
            return reached
        for child in node.children:
            reached = [(end, before + more) for done, before in reached for end, more in match(child, done)]
        return reached

    return match


def test_the_parser_finds_every_reading_in_order():
    phrases = Topic(study(), None).phrases
    for sentence in some_sentences(40):
        tokens = tokenize(sentence, phrases)
        plain = plain_parser(tokens)
        # The second parser has the runs of tokens that the first one learnt.
        for parser in (Parser(tokens), Parser(tokens)):
            for rule in ("Clause", "Break"):
                for start in (0, len(tokens) // 2):
                    assert parser.matches(rule, start) == plain(grammar().rules[rule], start), sentence.typed


def test_the_lint_finds_every_pattern():
    known = patterns.vocabulary().patterns
    for sentence in some_sentences(100):
        words = read_words(sentence, sentence.typed, Subjects(RIGHT, ()))
        assert list(known.find(words)) == [
            (rule, range(start, end))
            for start in range(len(words.texts))
            for rule in known._rules
            if (end := patterns._match(rule.pattern, words, start))
        ]


def test_each_prefix_of_the_lint_is_long_enough_to_be_indexed():
    slots = [slot for rule in patterns.vocabulary().patterns._rules for slot in rule.pattern if slot]
    assert min(len(prefix) for slot in slots for prefix in slot.prefixes) >= 3
