from django.urls import path
from django.views.generic import TemplateView

app_name = "battles"
urlpatterns = [path("battles/", TemplateView.as_view(template_name="base.html"), name="list")]
