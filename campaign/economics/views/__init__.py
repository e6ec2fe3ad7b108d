"""The money page, and its dialogs."""
