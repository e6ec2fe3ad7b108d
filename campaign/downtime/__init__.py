"""The planner, and the advancing of the calendar."""
