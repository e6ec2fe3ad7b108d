"""A BrandonQuest fight. ``commands`` is the way in."""
