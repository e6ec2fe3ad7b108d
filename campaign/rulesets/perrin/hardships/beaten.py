"""The foes for whom the party has had no experience yet."""

from django.db.models import Exists, OuterRef, Q

from campaign.encounters.queries import fights
from campaign.groups.access import Viewer
from campaign.rulesets.perrin.fight.loading import PerrinFight
from rules.perrin import advancement
from rules.perrin.combat.scene import Combatant
from rules.sides import HOSTILE

AWARDS = (
    Q(events__contains=[{"lines": [{"rule": advancement.RULE}]}])
    & Q(touched__contains=[{"edits": [{"path": ["experience"]}]}])
    & ~Q(touched__contains=[{"edits": [{"path": ["level"]}]}])
)
"""The Changes that gave experience by the rule. Gold has its own, and a correction cites it only for a new level."""
CLOSING = [{"edits": [{"path": ["state", "stage"], "after": "closed"}]}]
"""What the step that closed a fight ``touched``. It need not be the last, since the fallen may be searched."""
MOST_FIGHTS = 20


def since_the_last_award(gm: Viewer) -> list[Combatant]:
    """Those who were slain, taken or put to flight, in the fights that have been closed since."""
    gm.require_gm()
    changes = gm.campaign.changes.filter(undone=False, undoes=None)
    awards = changes.filter(AWARDS, topic="")
    last = awards.order_by("-id").values_list("id", flat=True).first()
    is_later = Exists(changes.filter(topic=OuterRef("key"), id__gt=last or 0, touched__contains=CLOSING))
    beaten: dict[str, Combatant] = {}
    for fight in fights(gm.campaign).filter(is_later, state__stage="closed")[:MOST_FIGHTS]:
        for each in PerrinFight(fight).scene.cast.values():
            if each.is_foe and "party" in HOSTILE[each.fighter.side] and each.fighter.beaten:
                beaten.setdefault(each.key, each)
    return list(beaten.values())
