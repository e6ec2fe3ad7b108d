"""The rule pages and their calculators."""
