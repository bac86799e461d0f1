from django.urls import path

from rosters.builder.binding import views

urlpatterns = [
    path("", views.sets, name="data"),
    path("limit/", views.limit, name="data-limit"),
    path("<slug:digest>/", views.move, name="data-move"),
]
