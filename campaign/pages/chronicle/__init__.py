"""The campaign’s story by its calendar: notes, fights, gains and holy days."""
