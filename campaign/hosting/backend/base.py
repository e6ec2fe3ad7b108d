"""Django's Postgres backend, quicker to recover when Postgres has restarted."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None  # Missing from django-stubs.

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """One dead connection means that they all are.

        CONN_HEALTH_CHECKS would find them one by one, waiting twice as long after each, until the request timed out.
        """
        connection = super().get_new_connection(conn_params)
        if self.pool:
            try:
                self.pool.check_connection(connection)
            except psycopg.Error:
                self.pool.putconn(connection)
                self.pool.check()
                return super().get_new_connection(conn_params)
        return connection
