"""The `guardrails` kind: how well a check catches the wrong merges or extractions of a model."""
