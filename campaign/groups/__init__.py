"""Accounts, campaigns and members, and what every page stands on: access, changes, live updates."""
