from django.urls import include, path

urlpatterns = [
    # Patterns are tried in order, and a fight's steps are the commonest requests.
    path("campaigns/<slug:campaign>/", include("campaign.encounters.urls")),
    path("", include("campaign.hosting.urls")),
    path("", include("campaign.groups.urls")),
    path("", include("campaign.transfer.saves.urls")),
    path("campaigns/<slug:campaign>/import/", include("campaign.transfer.importing.urls")),
    path("rules/", include("campaign.rulebook.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.spells.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.pages.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.downtime.urls")),
    path("campaigns/<slug:campaign>/table/", include("campaign.table.urls")),
    path("campaigns/<slug:campaign>/maps/", include("campaign.maps.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.table.exploring.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.table.talk.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.table.checks.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.table.handouts.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.table.sessions.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.table.danger.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.table.discord.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.treasure.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.world.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.search.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.writing.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.world.pages.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.world.people.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.world.travel.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.transfer.vault.urls")),
    path("campaigns/<slug:campaign>/money/", include("campaign.economics.urls")),
    path("campaigns/<slug:campaign>/contacts/", include("campaign.contacts.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.characters.urls")),
    path("campaigns/<slug:campaign>/", include("campaign.rulesets.urls")),
]

handler400 = "campaign.lib.failures.bad_request"
handler500 = "campaign.lib.failures.server_error"
