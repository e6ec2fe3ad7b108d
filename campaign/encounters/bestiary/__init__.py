"""Templates that foes are rolled from."""
