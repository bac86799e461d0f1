"""The site's routes, and one that prints its query as a sheet."""

from django.urls import path
from django.utils.html import format_html

from hivewar_site.pdf.sheet import Sheet
from hivewar_site.pdf.views import paper_of, sheet_response
from hivewar_site.pdf.waiting import prints_sheets
from hivewar_site.urls import urlpatterns as site_patterns


@prints_sheets
def specimen(request):
    body = format_html(
        '<section class="part"><h1>Orders</h1><p>{}</p></section>'
        '<section class="part private" data-private="Private: side A">'
        '<h1>Targets</h1><p class="new-page">Overleaf</p></section>'
        '<section class="part"><h1>Cards</h1></section>',
        request.GET.get("text", ""),
    )
    title = request.GET.get("title", "Specimen")
    return sheet_response(request, Sheet(title, body, paper=paper_of(request)))


urlpatterns = [path("specimen.pdf", specimen), *site_patterns]
