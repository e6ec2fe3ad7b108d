from django.urls import path

from campaign.encounters.bestiary.views import keeping, mustering, templates

urlpatterns = [
    path("", templates.index, name="bestiary"),
    path("new/", templates.new, name="bestiary-new"),
    path("templates/<slug:key>/", templates.template, name="bestiary-template"),
    path("templates/<slug:key>/edit/", templates.edit, name="bestiary-edit"),
    path("templates/<slug:key>/remove/", templates.remove, name="bestiary-remove"),
    path("templates/<slug:key>/send/", mustering.send_band, name="bestiary-send"),
    path("recurring/<slug:key>/send/", mustering.send_kept, name="recurring-send"),
    path("recurring/<slug:key>/whole/", keeping.make_whole, name="recurring-whole"),
    path("recurring/<slug:key>/let-go/", keeping.let_go, name="recurring-let-go"),
    path("saved/<slug:key>/prepare/", keeping.prepare_saved, name="saved-fight-prepare"),
    path("saved/<slug:key>/remove/", keeping.remove_saved, name="saved-fight-remove"),
]
