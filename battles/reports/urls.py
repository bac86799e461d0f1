"""Part of the `battles` namespace."""

from django.urls import path

from battles.reports import views

urlpatterns = [
    path("battles/record/", views.record, name="record"),
    path("battles/<slug:key>/report/", views.story, name="story"),
    path("battles/<slug:key>/report.pdf", views.story_sheet, name="story-sheet"),
    path("battles/<slug:key>/album/", views.album, name="album"),
    path("battles/<slug:key>/<side:letter>/notes/", views.notes, name="notes"),
    path("battles/<slug:key>/<side:letter>/photos/", views.add_photos, name="add-photos"),
    path("battles/<slug:key>/<side:letter>/photo/", views.change_photo, name="change-photo"),
]
