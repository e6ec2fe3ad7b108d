import re
from html import unescape

from django.urls import reverse

from campaign.characters.models import Character
from campaign.characters.queries import figure_of, house_rules
from campaign.groups.models import Campaign


def url(name, campaign, *args):
    return reverse(name, args=[campaign.key, *args])


def text(response):
    return " ".join(unescape(re.sub(r"<[^>]+>", "", response.content.decode())).split())


def hidden(response):
    """The hidden fields of a form, as a browser would send them back."""
    fields = {}
    for name, value in re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', response.content.decode()):
        fields.setdefault(name, []).append(unescape(value))
    return fields


def figure(character):
    fresh = Character.objects.get(pk=character.pk)
    return figure_of(fresh, house_rules(fresh.campaign), fresh.campaign.clock)


def clock(campaign):
    return Campaign.objects.get(pk=campaign.pk).clock


def latest(campaign):
    return campaign.changes.latest("id")


def with_dice(person, habit):
    person.membership.dice = habit
    person.membership.save()
