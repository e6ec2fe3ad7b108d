"""The links that let people in: to the first account, to a campaign, and to a new password."""

import hashlib
from base64 import b32encode
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode
from django.utils.safestring import SafeString, mark_safe

from campaign.groups.models import Invitation, User


def token_for(purpose: str, *facts: object) -> str:
    """120 bits worked out from the secret key, so that a link can be shown again though the database never holds it."""
    mac = salted_hmac(f"tallystick.{purpose}", repr(facts), algorithm="sha256")
    return b32encode(mac.digest()[:15]).decode().lower()


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def first_account_path() -> str | None:
    """The link that creates the first real account, or None once there is one."""
    if User.objects.filter(is_demo=False).exists():
        return None
    return reverse("first-account", args=[token_for("first-account")])


def opens_first_account(path: str) -> bool:
    expected = first_account_path()
    return expected is not None and constant_time_compare(path, expected)


def invitation_token(invitation: Invitation) -> str:
    return token_for("invitation", invitation.campaign.key, invitation.key)


def invitation_path(invitation: Invitation) -> str | None:
    """None if it was made under another secret key: the link still works, but cannot be worked out again."""
    token = invitation_token(invitation)
    return reverse("join", args=[token]) if digest(token) == invitation.digest else None


def reset_path(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset-password", args=[uid, default_token_generator.make_token(user)])


def site_url(request: HttpRequest) -> str:
    """What goes before a path to make a link for someone else."""
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


def is_loopback(url: str) -> bool:
    """Whether the address works only on the machine that runs the server."""
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def qr_code(url: str) -> SafeString:
    """Inline SVG with no styles. It is black on white in a dark theme too, as cameras expect."""
    import segno  # Play never needs it, so the server does not hold it from the start.

    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
