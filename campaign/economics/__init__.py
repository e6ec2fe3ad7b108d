"""Purses, the ledger, wages and the market."""
