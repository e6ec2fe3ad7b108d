"""Bringing things into a campaign, and taking a campaign out."""
