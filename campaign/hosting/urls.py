from django.urls import path

from campaign.hosting import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("demo/<slug:token>/", views.demo_pass, name="demo-pass"),
]
