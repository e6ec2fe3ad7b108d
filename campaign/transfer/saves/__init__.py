"""A whole campaign, or one character, as a file."""
