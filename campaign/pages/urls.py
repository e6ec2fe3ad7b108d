from django.urls import include, path
from django.views.generic import TemplateView

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("sheet/", TemplateView.as_view(template_name="base.html"), name="my-sheet"),
    path("characters/<slug:character>/", include("campaign.pages.sheet.urls")),
]
