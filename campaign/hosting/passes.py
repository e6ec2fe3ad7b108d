"""Links that sign in to the demo at once. They are kept only in memory, so they end with the server."""

import secrets

from django.urls import reverse

from campaign.groups.models import User

SESSION_KEY = "demo_pass"
"""Where a session keeps the pass that made it, so that it ends with the pass."""

_holders: dict[str, int] = {}


def issue(user: User) -> str:
    token = secrets.token_hex(12)
    _holders[token] = user.pk
    return reverse("demo-pass", args=[token])


def is_current(token: str) -> bool:
    return token in _holders


def holder(token: str) -> User | None:
    return User.objects.filter(pk=_holders[token], is_demo=True, is_active=True).first() if is_current(token) else None
