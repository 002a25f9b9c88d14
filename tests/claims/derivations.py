"""Sentences drawn at random from the grammar itself, most of them nonsense."""

from generator.claims.french.notation import grammar

FILLERS = {
    "model": ("alpha", "beta", "gamma", "delta", "{{ best(recall) }}"),
    "value": ("français", "anglais"),
    "dimension": ("langue",),
    "trait": ("ouvert", "fermé"),
    "noun": ("exactitude", "erreurs", "latence", "rappel", "réponses illisibles", "questions"),
    "adjective": ("rapide", "précis", "cher"),
    "verb": ("se trompe", "coûte"),
    "number": ("deux", "0", "1", "82", "{{ accuracy.alpha }}", "{{ latency.alpha / latency.beta }}"),
    "ordinal": ("premier", "deuxième", "9e", "0e", "{{ rank(accuracy.beta) }}"),
    "p": ("{{ p_value(accuracy.alpha, accuracy.beta) }}",),
    "interval": ("{{ accuracy.alpha.interval }}",),
}


def derive(chance, node=None):
    node = node or grammar().rules["Clause"]
    match node.kind:
        case "word":
            word = chance.choice(sorted(node.words)).strip('"')
            return [{"[": "(", "]": ")"}.get(word, word)]
        case "tag":
            return [chance.choice(FILLERS[node.name])]
        case "rule" | "choice":
            is_optional = node.children[-1].kind == "set" and not node.children[-1].features
            return (
                [] if is_optional and chance.random() < 0.4 else derive(chance, chance.choice(node.children))
            )
        case "repeat":
            return derive(chance, node.children[0]) if chance.random() < 0.15 else []
        case "sequence" | "part":
            return [word for child in node.children for word in derive(chance, child)]
    return []
