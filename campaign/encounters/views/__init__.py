"""Views of fights. Each opens with the viewer and one gated look-up."""
