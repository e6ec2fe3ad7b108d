from io import BytesIO

import pytest
from django.apps import apps
from django.db import transaction

from campaign.groups.models import User
from campaign.transfer.saves.loading import import_campaign
from tests.support.exports import exported
from tests.support.lived_in import lived_in
from tests.support.prebuilt import demo


def pytest_itemcollected(item):
    """``exports`` plays two whole campaigns, and each import of one crawls all of its pages."""
    if "exports" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def exports(django_db_setup, django_db_blocker):
    """The file of each lived-in campaign, by rule set. The campaigns themselves are gone, as on another server."""
    with django_db_blocker.unblock(), transaction.atomic():
        demo()
        files = {rule_set: exported(campaign) for rule_set, campaign in lived_in().items()}
        transaction.set_rollback(True)
    return files


@pytest.fixture
def host(exports, db):
    return User.objects.create(username="Host")


@pytest.fixture
def bring(host):
    return lambda content, **options: import_campaign(host, BytesIO(content), **options)


@pytest.fixture
def census():
    ours = [model for model in apps.get_models() if model.__module__.startswith("campaign.")]
    return lambda: {model._meta.label: model.objects.count() for model in ours}
