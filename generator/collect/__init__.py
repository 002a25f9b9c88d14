"""Calls models and archives their answers. No other package reaches a model."""
