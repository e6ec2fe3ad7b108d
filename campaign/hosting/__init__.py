"""Running a server: its Postgres, its commands and the demo."""
