"""What the fight page sends."""
