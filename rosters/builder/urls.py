from django.urls import include, path

app_name = "builder"

urlpatterns = [
    path("", include("rosters.builder.unit.urls")),
]
