from django.http import HttpRequest, HttpResponse

from campaign.groups.access import gm_of


def start(request: HttpRequest, campaign: str) -> HttpResponse:
    gm_of(request, campaign)
    return HttpResponse(status=204)
