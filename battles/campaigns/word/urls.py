from django.urls import path

from battles.campaigns.word import views

urlpatterns = [
    path("campaigns/<slug:key>/reminders/", views.reminders, name="reminders"),
    path("campaigns/<slug:key>/reminders/new-link/", views.replace_feed, name="replace-feed"),
    path("calendar/<slug:token>.ics", views.feed, name="feed"),
    path("stop-email/<path:token>/", views.stop_email, name="stop-email"),
]
