"""The Perrin Conventions, and what they take from the game that they were written for."""
