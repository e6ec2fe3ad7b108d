from django.urls import include, path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", page, name="home"),
    path("sheet/", page, name="my-sheet"),
    path("new-character/", page, name="new-character"),
    path("house-rules/", page, name="house-rules"),
    path("catalogue/", page, name="catalogue"),
    path("history/", page, name="history"),
    path("history/<slug:change>/undo/", page, name="undo"),
    path("hardship/", page, name="hardship"),
    path("lend/<slug:character>/", page, name="lend"),
    path("characters/<slug:character>/", include("campaign.pages.sheet.urls")),
]
