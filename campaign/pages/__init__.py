"""Pages composed from the other apps. No models."""
