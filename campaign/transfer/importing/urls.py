from django.urls import path

from campaign.transfer.importing import views

urlpatterns = [
    path("", views.start, name="import"),
    path("<slug:upload>/", views.review, name="import-review"),
]
