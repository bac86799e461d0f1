from django.urls import path

from hivewar_site.backups import views

app_name = "backups"
urlpatterns = [
    path("admin/backup/", views.download, name="download"),
    path("accounts/first-admin/<slug:token>/restore/", views.restore, name="restore"),
]
