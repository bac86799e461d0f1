from django.http import HttpRequest, HttpResponse

from battles.campaigns.access import Visitor, organiser_page
from battles.campaigns.pages import show


@organiser_page
def files(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    return show(request, visitor, "campaigns/page.html", "settings")
