from django.urls import path

from campaign.table.checks import views

urlpatterns = [
    path("table/skills/", views.party_table, name="party-skills"),
    path("table/asked/", views.ask, name="ask-roll"),
    path("table/asked/<slug:asked>/for/<slug:character>/", views.answer, name="asked-answer"),
    path("table/asked/<slug:asked>/rest/", views.roll_the_rest, name="asked-rest"),
    path("table/asked/<slug:asked>/off/", views.call_off, name="asked-off"),
    path("table/asked/<slug:asked>/tell/", views.tell, name="offer-made-it"),
    path("maps/<slug:map>/deeds/<slug:deed>/<slug:key>/<slug:offer>/", views.deed, name="offer-deed"),
]
