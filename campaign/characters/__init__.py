"""Characters, their sheets, and what happens to them outside a fight."""
