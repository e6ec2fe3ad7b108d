"""Stat blocks, and templates in words."""
