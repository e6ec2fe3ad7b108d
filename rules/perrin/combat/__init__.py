"""A fight by the ten phases. ``commands`` and ``rulings`` are the ways in."""
