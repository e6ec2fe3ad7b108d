from django.urls import path

from campaign.pages.chronicle import views

urlpatterns = [
    path("", views.chronicle, name="chronicle"),
    path("stream/", views.stream, name="chronicle-stream"),
    path("calendar/", views.calendar, name="calendar"),
    path("notes/new/", views.add_note, name="note-add"),
    path("notes/<slug:note>/", views.edit_note, name="note-edit"),
    path("notes/<slug:note>/remove/", views.remove_note, name="note-remove"),
]
