from django.urls import path

from campaign.rulebook import views

urlpatterns = [
    path("", views.contents, name="rulebook"),
    path("calc/<slug:name>/", views.calculate, name="calculator"),
    path("<str:rule>/", views.rule_page, name="rule"),
]
