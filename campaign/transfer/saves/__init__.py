"""A campaign or a character as one file. docs/formats.md describes both."""
