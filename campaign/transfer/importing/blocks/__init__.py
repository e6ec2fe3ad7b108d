"""Reading stat blocks as people post them. Nothing here touches the database."""
