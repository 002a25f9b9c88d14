title: Entités dans des dépêches en six langues
description: >-
  Trois très petits modèles disent, pour chaque entité de soixante dépêches fictives, si elle est principale,
  si elle est citée et ce qu'elle est.
licence: CC-BY-4.0
published: 2026-12-25
kind: python # analysis.py joins the answers, then runs the kind `entities` with the keys below.

corpus:
  files: corpus/depeches.jsonl
types:
  person: [main, secondary, speaking, context]
  organization: [main, secondary, speaking, context]
  location: [context]
format: json
prompts: {v1: prompts/v1.txt, v2: prompts/v2.txt}
example_pattern: "like this: (.+)"
main: {prompt: v1}
gold:
  - files: gold/construction.jsonl
    name: construction
    labelled_by: construction
    who: le script qui a écrit les dépêches
  - files: gold/modele.jsonl
    name: modele
    labelled_by: model
    who: Claude, le modèle qui avait aussi écrit les phrases types

models: [flan-t5-small, flan-t5-base, SmolLM2-135M]
dimensions:
  annotator:
    values: {construction: Construction, modele: Annotation par un modèle}
  type:
    name: Type
    values: {person: Personnes, organization: Organisations, location: Lieux}

collect:
  models:
    flan-t5-small:
      id: google/flan-t5-small
      revision: 0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab
      local: true
      dtype: bfloat16
      batch_size: 32
    flan-t5-base:
      id: google/flan-t5-base
      revision: 7bcac572ce56db69c1ea7c8af255c5d7c9672fc2
      local: true
      dtype: bfloat16
      batch_size: 32
    SmolLM2-135M:
      id: HuggingFaceTB/SmolLM2-135M-Instruct
      revision: 12fd25f77366fa6b3b4b768ec3050bf629380bac
      local: true
      dtype: bfloat16
      batch_size: 32
  passes:
    importance:
      items: corpus/questions/importance.jsonl
      prompts: {v1: prompts/v1.txt}
      parameters: {max_tokens: 12, temperature: 0}
    concepts:
      items: corpus/questions/concepts.jsonl
      prompts: {v1: prompts/v1.txt}
      parameters: {max_tokens: 24, temperature: 0}
    speaking:
      items: corpus/questions/speaking.jsonl
      prompts: {v1: prompts/v1.txt}
      parameters: {max_tokens: 4, temperature: 0}
    context:
      items: corpus/questions/context.jsonl
      prompts: {v1: prompts/v1.txt}
      parameters: {max_tokens: 16, temperature: 0}
    # v2 rewords these two questions only.
    importance-v2:
      items: corpus/questions/importance.jsonl
      prompts: {v2: prompts/v2.txt}
      models: [flan-t5-small, flan-t5-base]
      parameters: {max_tokens: 12, temperature: 0}
    concepts-v2:
      items: corpus/questions/concepts.jsonl
      prompts: {v2: prompts/v2.txt}
      models: [flan-t5-small, flan-t5-base]
      parameters: {max_tokens: 24, temperature: 0}
    tirage:
      items: corpus/questions/importance.jsonl
      prompts: {v1-tirage: prompts/v1.txt}
      models: [flan-t5-small, flan-t5-base]
      repeats: 2
      parameters: {max_tokens: 12, temperature: 0.7, seed: 20261227}
