from django.urls import path

from rosters.builder.unit import views

urlpatterns = [
    path("line/<slug:node_id>/", views.line, name="line"),
]
