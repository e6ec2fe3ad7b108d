"""What a GM types: the foes that he wants, and templates of his own."""
