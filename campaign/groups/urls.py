from django.urls import path
from django.views.generic import TemplateView

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="campaigns"),
    path("sign-in/", TemplateView.as_view(template_name="base.html"), name="sign-in"),
    path("campaigns/<slug:campaign>/members/", TemplateView.as_view(template_name="base.html"), name="members"),
]
