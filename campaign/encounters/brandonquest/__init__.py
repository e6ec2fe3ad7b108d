"""Fights under BrandonQuest."""
