class Refused(Exception):
    """Something cannot be done. The message says why, in words that a player understands."""
