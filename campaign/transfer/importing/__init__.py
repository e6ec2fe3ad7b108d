"""What a group already has: stat blocks and spreadsheets."""
