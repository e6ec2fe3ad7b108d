"""Characters under the Perrin Conventions."""
