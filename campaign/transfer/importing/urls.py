from django.urls import path

from campaign.transfer.importing import views

urlpatterns = [path("", views.start, name="import")]
