"""Playing a prepared fight many times, to see how it is likely to go."""
