"""Real Chromium against the real server, on the database that the test's own ORM calls reach.

    def test_a_roll_reaches_the_table(laptop, phone):
        ...                                   # set up with the ORM
        gm = laptop(gm_user, "/")             # a Playwright page, signed in and at that path
        player = phone()                      # signed out, and nowhere yet
        assert_accessible(gm)                 # from tests.browser.checks

A test fails if a page logs a script or CSP error, or if the server logs a traceback.
"""

import os
import shutil
import time
from urllib.parse import quote, urlencode

import pytest
from django.conf import settings
from django.db import connection, connections
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.browser.checks import watch_console
from tests.serving import Server

CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
NO_CHROMIUM = (
    "The browser tests need Chromium. Install it (on Debian: sudo apt install chromium), "
    "or set CHROMIUM to the path of a Chromium or Chrome."
)
LAPTOP = {"viewport": {"width": 1366, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}
PATIENCE_MS = 15_000


@pytest.fixture(scope="session")
def chromium_path():
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else CHROMIUM_NAMES
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(NO_CHROMIUM, pytrace=False)
    pytest.skip(NO_CHROMIUM)


@pytest.fixture(scope="session")
def server(chromium_path, django_db_setup, tmp_path_factory):
    """``server.url`` is its address."""
    database = connection.settings_dict
    parts = {name: database[name.upper()] for name in ("user", "password", "host", "port") if database[name.upper()]}
    env = {
        "DATABASE_URL": f"postgres:///{database['NAME']}?{urlencode(parts | database['OPTIONS'], quote_via=quote)}",
        "DJANGO_SETTINGS_MODULE": "tests.settings",
    }
    with Server(tmp_path_factory.mktemp("data"), env=env) as running:
        yield running


@pytest.fixture(scope="package")
def browser(chromium_path, server):
    """For this package alone: Playwright keeps an event loop running in this thread, which would upset other tests."""
    expect.set_options(timeout=PATIENCE_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # The loop is paused whenever a test's own code runs, so the ORM is safe.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        with playwright.chromium.launch(executable_path=chromium_path, args=CHROMIUM_FLAGS) as chromium:
            yield chromium
        # Django keeps separate connections while a loop runs.
        connections.close_all()


@pytest.fixture
def console_errors():
    """What the pages have complained of. A test that means to cause an error asserts it, then clears the list."""
    return []


@pytest.fixture
def sign_in(server, transactional_db):
    def sign_in(page, user):
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        name = settings.SESSION_COOKIE_NAME
        page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": server.url}])

    return sign_in


@pytest.fixture
def open_page(browser, server, sign_in, console_errors):
    """Each page is a browser of its own, with its own cookies. Options go to Playwright's ``new_context``."""
    contexts = []
    logged_before = len(server.errors)

    def open_page(user=None, path=None, **options):
        context = browser.new_context(base_url=server.url, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        watch_console(context, console_errors)
        page = context.new_page()
        if user is not None:
            sign_in(page, user)
        if path is not None:
            page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    _wait_until_idle()
    logged = server.errors[logged_before:]
    if console_errors or "Traceback" in logged:
        pytest.fail("\n".join([*console_errors, logged]), pytrace=False)


@pytest.fixture
def laptop(open_page):
    return lambda user=None, path=None, **options: open_page(user, path, **LAPTOP | options)


@pytest.fixture
def phone(open_page):
    return lambda user=None, path=None, **options: open_page(user, path, **PHONE | options)


def _wait_until_idle():
    """Emptying the tables under a request that is still running could deadlock, or fail the next test."""
    busy = """SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'
        AND pid <> pg_backend_pid() AND (state <> 'idle' OR state_change > clock_timestamp() - interval '0.1 s')"""
    for _ in range(100):
        with connection.cursor() as cursor:
            if not cursor.execute(busy).fetchone():
                return
        time.sleep(0.05)
