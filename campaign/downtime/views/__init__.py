"""The planner’s pages and dialogs."""
