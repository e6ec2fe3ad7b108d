"""BrandonQuest, Brandon Brylawski's house rules for RuneQuest 3."""
