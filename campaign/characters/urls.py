from django.urls import path

from campaign.characters import roll_views

urlpatterns = [
    path("rolls/", roll_views.older_rolls, name="rolls"),
    path("rolls/<int:page>/", roll_views.older_rolls, name="rolls"),
    path("rolls/dice/", roll_views.roll_dice, name="roll-dice"),
]
