"""Spells known, cults, and casting."""
