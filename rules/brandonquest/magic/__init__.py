"""Spirit magic, divine magic and spirit combat. None of it needs a fight."""
