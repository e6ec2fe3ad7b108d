from django import template

from campaign.groups.models import User
from campaign.hosting.models import BackupClock

register = template.Library()


@register.inclusion_tag("hosting/backup_notice.html")
def backup_notice(user: User) -> dict[str, str | None]:
    """For the first account, which is whoever runs the server. The reason names its folders, so nobody else is told."""
    failure = BackupClock.objects.values_list("failure", flat=True).first()
    is_told = failure and user == User.objects.filter(is_demo=False, is_active=True).order_by("pk").first()
    return {"failure": failure if is_told else None}
