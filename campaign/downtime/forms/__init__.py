"""What is typed into the planner."""
