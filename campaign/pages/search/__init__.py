"""One search for everything that a member may see."""
