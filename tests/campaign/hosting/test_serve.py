"""One real server on its own Postgres, started with no settings, as a new user would."""

import re
import socket
import stat
from urllib.parse import urlsplit

import psycopg
import pytest

from campaign.hosting.data import DataDir
from campaign.hosting.limits import MOST_BYTES
from campaign.hosting.postgres.cluster import Cluster
from tests.support.hosting.running import eventually, get, manage, postgres_pid, shell, visitor
from tests.support.serving import PATIENCE, Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def data(home):
    return home / "Éowyn's data 100%"


@pytest.fixture(scope="module")
def server(home, data):
    browser = home / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{home}/opening"; mv "{home}/opening" "{home}/opened"\n')
    browser.chmod(0o700)
    with Server(data, env={"BROWSER": str(browser)}, browser=True) as running:
        yield running
    assert running.process.returncode == 0
    assert postgres_pid(data) is None


def test_it_answers_once_ready(server):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+", server.url)
    assert get(f"{server.url}/healthz").text == "ok\n"


def test_it_opens_the_link_to_the_first_account(server, home):
    link = server.links["Create the first account"]
    eventually((home / "opened").exists)

    assert (home / "opened").read_text().strip() == link
    assert 'type="password"' in get(link).text


def test_secrets_are_private_and_other_folders_keep_their_mode(server, home, data):
    assert len((data / "secret-key").read_text().strip()) >= 50
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (home, data / "postgres", data / "secret-key")]
    assert modes == [0o700, 0o700, 0o600]


def test_its_postgres_is_off_the_network_and_sorts_names_as_people_do(server, data):
    with psycopg.connect(Cluster(DataDir(data)).url()) as database:
        assert database.execute("SHOW listen_addresses").fetchone() == ("",)
        assert database.execute("SHOW fsync").fetchone() == ("on",)
        names = database.execute("SELECT lower(name) FROM unnest(ARRAY['Zed', 'Éowyn', 'arn']) name ORDER BY name")
        assert names.fetchall() == [("arn",), ("éowyn",), ("zed",)]


def test_a_second_server_on_the_same_data_gets_one_line(server, data):
    second = manage("serve", "--no-browser", "--port", "0", "--data-dir", data)

    assert second.returncode == 1
    assert second.stderr.splitlines() == [
        f"Tallystick is already running on {data} at {server.url}. Stop it, or choose another --data-dir."
    ]
    assert get(f"{server.url}/healthz").status_code == 200


def test_a_port_in_use_gets_one_line(server, data_dir):
    port = urlsplit(server.url).port
    second = manage("serve", "--no-browser", "--port", str(port), "--data-dir", data_dir)

    assert second.returncode == 1
    assert second.stderr.splitlines() == [
        f"Port {port} is already in use. Stop what is using it, or choose another --port."
    ]
    assert not (data_dir / "postgres").exists()


def test_another_command_has_its_key_address_and_database(server, data):
    before = postgres_pid(data)
    code = "from django.conf import settings as s; from campaign.groups.links import first_account_path as path\n"

    assert shell(data, code + "print(s.LOCAL_URL + path())") == server.links["Create the first account"]
    assert postgres_pid(data) == before


def test_static_files_are_kept_for_good_under_an_address_of_their_own(server):
    path = re.search(r'href="(/static/\w+/css/base\.css)"', get(f"{server.url}/sign-in/").text)[1]

    assert "immutable" in get(server.url + path).headers["Cache-Control"]
    assert "Warning" not in server.errors


def test_styles_are_sent_compressed_and_pages_are_not(server):
    page = get(f"{server.url}/sign-in/", headers={"Accept-Encoding": "gzip"})
    address = server.url + re.search(r'href="(/static/\w+/css/base\.css)"', page.text)[1]

    packed, plain = (get(address, headers={"Accept-Encoding": coding}) for coding in ("gzip", "identity"))

    assert packed.text == plain.text
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    assert "Content-Encoding" not in page.headers


def test_an_unknown_host_is_told_what_to_do(server):
    refused = get(f"{server.url}/sign-in/", headers={"Host": "elsewhere.example"})

    assert refused.status_code == 400
    assert "TALLYSTICK_URL" in refused.text
    assert "elsewhere.example" in server.errors


def test_a_huge_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), PATIENCE) as connection:
        connection.sendall(b"POST /sign-in/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000000000\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(("method", "status"), [("POST", 303), ("GET", 413)])
def test_a_strangers_campaign_file_is_refused_before_it_is_sent(server, method, status):
    headers = "Host: localhost\r\nCookie: sessionid=madeupmadeup\r\nContent-Length: 200000000"
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), PATIENCE) as connection:
        connection.sendall(f"{method} /import/ HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 %d" % status)


def test_a_body_of_unstated_length_is_cut_off_at_the_limit(server):
    with visitor(server.url) as client:
        at_limit = client.post("/sign-in/", content=iter([bytes(MOST_BYTES)]))
        over = client.post("/sign-in/", content=iter([bytes(MOST_BYTES), b"!"]))

    assert at_limit.status_code != 413
    assert (over.status_code, over.text) == (413, "That is too large to send. A picture can be up to 10 MB.")


def test_a_server_error_goes_to_standard_error_and_not_to_the_page(server, data):
    with psycopg.connect(Cluster(DataDir(data)).url(), autocommit=True) as database:
        database.execute("ALTER TABLE groups_user RENAME TO mislaid")
        try:
            failed = get(server.links["Create the first account"])
        finally:
            database.execute("ALTER TABLE mislaid RENAME TO groups_user")

    assert failed.status_code == 500
    assert "groups_user" not in failed.text
    assert 'relation "groups_user" does not exist' in server.errors
