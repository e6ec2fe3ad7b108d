from django.urls import path

from campaign.groups.access import by_rule_set
from campaign.pages.perrin import sheet_views as perrin
from campaign.pages.sheet import roll_views, views

urlpatterns = [
    path("", views.sheet, name="sheet"),
    path("stream/", views.stream, name="sheet-stream"),
    path("history/", views.history, name="sheet-history"),
    path("edit/<slug:part>/", views.edit, name="sheet-edit"),
    path("edit/<slug:part>/<str:thing>/", views.edit, name="sheet-edit"),
    path("portrait/", views.portrait, name="portrait"),
    path("portrait/change/", views.change_portrait, name="change-portrait"),
    path("archive/", views.archive, name="archive-character"),
    path("roll/", by_rule_set(brandonquest=roll_views.roll, perrin=perrin.roll), name="sheet-roll"),
    path("next-level/", perrin.next_level, name="sheet-next-level"),
    path("use-spell/<slug:spell>/", perrin.cast, name="sheet-use-spell"),
    path("tick/", roll_views.tick, name="sheet-tick"),
    path("experience/", roll_views.roll_experience, name="sheet-experience"),
]
