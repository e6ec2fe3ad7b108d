from django import template

from campaign.rulebook import markup

register = template.Library()
register.filter("prose", markup.html)
