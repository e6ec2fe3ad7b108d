"""Backups of a whole installation: its database, pictures included, and its secret key."""
