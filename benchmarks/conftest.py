"""Benchmarks run on the same throwaway Postgres as the tests."""

from tests.conftest import django_db_modify_db_settings, postgres_url

__all__ = ["django_db_modify_db_settings", "postgres_url"]
