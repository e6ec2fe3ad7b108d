"""Fills in the environment that the settings read. Whatever is already set there wins."""

import os
from urllib.parse import urlsplit

import dj_database_url

from campaign.hosting.data import DataDir
from campaign.hosting.errors import HostingError
from campaign.hosting.postgres.cluster import Cluster


def configure(data: DataDir) -> Cluster | None:
    """Returns the installation's own Postgres, not yet started, unless DATABASE_URL names another."""
    os.environ["TALLYSTICK_DATA_DIR"] = str(data.path)
    if not os.environ.get("TALLYSTICK_SECRET_KEY"):
        os.environ["TALLYSTICK_SECRET_KEY"] = data.secret("secret-key")
    if given := os.environ.get("DATABASE_URL"):
        if not _names_a_postgres(given):
            raise HostingError("DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME")
        return None
    cluster = Cluster(data)
    os.environ["DATABASE_URL"] = cluster.url()
    return cluster


def require_strong_key(public_url: str) -> None:
    """Whoever guesses the key can work out the link to the first account, and every invitation."""
    key = os.environ["TALLYSTICK_SECRET_KEY"]
    if public_url.startswith("https://") and (len(key) < 50 or len(set(key)) < 5):
        raise HostingError(
            "On a public server, TALLYSTICK_SECRET_KEY must be 50 or more random characters. Unset it to have one made."
        )


def _names_a_postgres(url: str) -> bool:
    try:
        return url.startswith(("postgres://", "postgresql://")) and bool(dj_database_url.parse(url)["NAME"])
    except ValueError:
        return False


def given_url() -> str:
    """TALLYSTICK_URL as a browser would write it in an Origin header, or "" if it is not set."""
    given = os.environ.get("TALLYSTICK_URL", "").strip().rstrip("/").lower()
    if not given:
        return ""
    try:
        url = urlsplit(given)
        usual_port = {"http": 80, "https": 443}[url.scheme]
        if url.hostname and not url.username and given == f"{url.scheme}://{url.netloc}":
            return given.removesuffix(f":{usual_port}") if url.port == usual_port else given
    except (KeyError, ValueError):
        pass
    raise HostingError(f"TALLYSTICK_URL must look like https://HOST or http://HOST:PORT, with no path. It is {given}")


def announce_address(data: DataDir, public: str, local: str) -> None:
    """Kept in the data too, so that the links that other commands print lead to this server."""
    data.write("public-url", public)
    data.write("local-url", local)
    os.environ.update(TALLYSTICK_URL=public, TALLYSTICK_LOCAL_URL=local)


def recall_address(data: DataDir) -> None:
    os.environ.update(
        TALLYSTICK_URL=given_url() or data.read("public-url"), TALLYSTICK_LOCAL_URL=data.read("local-url")
    )
