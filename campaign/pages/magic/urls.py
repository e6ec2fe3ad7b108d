from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("cast/", TemplateView.as_view(template_name="dialog.html"), name="cast"),
    path("intervention/", TemplateView.as_view(template_name="dialog.html"), name="intervention"),
    path("rulings/<slug:petition>/", TemplateView.as_view(template_name="dialog.html"), name="ruling"),
]
