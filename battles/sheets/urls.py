from django.urls import path

from battles.sheets import views

app_name = "print"
urlpatterns = [
    path("", views.choose, name="form"),
    path("sheets.pdf", views.sheets, name="sheets"),
    path("reference.pdf", views.reference, name="reference"),
]
