from django.urls import path
from django.views.generic import TemplateView

app_name = "rules"
page = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("", page, name="index"),
    path("<slug:theatre>/rulings/", page, name="rulings"),
    path("<slug:theatre>/<slug:slug>/", page, name="entry"),
]
