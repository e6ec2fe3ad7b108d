"""The people and organisations whom the party knows."""
