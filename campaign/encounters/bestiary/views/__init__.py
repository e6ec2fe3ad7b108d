"""The bestiary's pages and dialogs. Every one is for a GM alone."""
