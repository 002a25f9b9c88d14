title: Doublons dans des carnets de contacts
description: >-
  Extrait d'une étude plus large : des modèles disent si deux fiches de contact, toutes fictives,
  désignent la même personne.
licence: CC-BY-4.0

# With this date, the first build freezes the figures. They then move only with a correction.
published: 2026-12-25

kind: classification

# One answer a line. To add a model, add its file.
source:
  files: raw/*.jsonl
fields: {item: id, model: model, answer: output}

# The right labels are known, since a script made up the contacts.
gold:
  files: corpus/paires.jsonl
  labelled_by: construction
labels: ["yes", "no"]

# An answer that is neither label counts as wrong.
unreadable: wrong

# The figures are also given by these fields. Pairs of one contact book are not independent.
by: [desordre, nature]
cluster: carnet

# What readers see.
dimensions:
  label:
    values: {"yes": Doublon, "no": Personnes distinctes}
  desordre:
    name: Présentation
    values: {N0: Fiches soignées, N3: Fiches en désordre}
  nature:
    name: Nature de la paire
    values: {doublon: Doublons, piège: Pièges, sans lien: Sans lien}
