from django.urls import path

from battles.campaigns.files import views

urlpatterns = [
    path("campaigns/<slug:key>/files/", views.files, name="files"),
]
