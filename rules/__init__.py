"""Resolution logic: no Django, database, clock or global random generator."""
