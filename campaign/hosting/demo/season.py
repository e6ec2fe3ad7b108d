"""What the demo's party means to do with the rest of the season."""

from campaign.characters.models import Character
from campaign.contacts.models import Contact
from campaign.downtime import operations
from campaign.groups.access import Viewer
from campaign.groups.models import new_key
from campaign.hosting.demo.acquaintances import BRANNOC, EOLA, HALDIS, OSK
from rules.downtime.plans import Task


def plan(gm: Viewer, heroes: list[Character]) -> None:
    contacts = dict(Contact.objects.filter(campaign=gm.campaign).values_list("name", "key"))
    yrsa, dorrec, maelin, tam = (hero.key for hero in heroes)

    def taught(subject: str, mentor: str, until: int = 0) -> Task:
        return Task(new_key(), "train", subject, method="instruction", mentor=mentor, until=until)

    plans = {
        yrsa: [
            Task(new_key(), "rest", days=7),
            taught("1h-spear-attack", contacts[HALDIS]),
            Task(new_key(), "work", days=17),
            taught("dodge", contacts[HALDIS]),
        ],
        dorrec: [
            Task(new_key(), "work", title="Felling timber", days=6),
            taught("DEX", contacts[HALDIS]),
        ],
        maelin: [
            Task(new_key(), "social", contacts[EOLA], days=6),
            Task(new_key(), "work", days=6),
            Task(new_key(), "train", "persuade"),
        ],
        tam: [
            Task(new_key(), "work", title="Setting eel traps", days=12),
            taught("first-aid", maelin, until=42),
            taught("track", contacts[OSK]),
            Task(new_key(), "social", contacts[BRANNOC], days=4),
            Task(new_key(), "travel", title="To the falls", days=7),
        ],
    }
    for key, tasks in plans.items():
        for task in tasks:
            operations.add_task(gm, key, task)
