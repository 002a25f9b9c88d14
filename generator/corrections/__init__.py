"""Frozen versions, the ledger and corrections."""
