from django.urls import path

from battles.campaigns.files import views

urlpatterns = [
    path("campaigns/<slug:key>/files/", views.files, name="files"),
    path("campaigns/<slug:key>/files/<slug:kind>.csv", views.table, name="export-table"),
    path("campaigns/<slug:key>/files/campaign.json", views.whole, name="export"),
]
