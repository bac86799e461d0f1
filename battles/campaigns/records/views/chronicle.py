"""The chronicle, and the posts that organisers add to it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from battles.campaigns.access import Visitor, campaign_page, organiser_page
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Deed
from battles.campaigns.pages import LOOK_AGAIN, act, show
from battles.campaigns.records import services
from battles.campaigns.records.chronicle import entries_of, with_stories
from battles.campaigns.records.forms import PostForm
from battles.campaigns.writing import organising
from hivewar_site.writes import Refused, Stale, write_once

PAGE = 30
FILTERS = {
    "battles": ("Battles", ("result", "correction", "void", "dispute", "forfeit", "bye")),
    "rulings": ("Rulings", ("correction", "void", "dispute", "points", "holder")),
    "posts": ("Posts", ("post",)),
}


@require_GET
@campaign_page
def chronicle(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    campaign = visitor.campaign
    entries = entries_of(campaign, war_of(campaign))
    only = request.GET.get("only", "")
    if only in FILTERS:
        entries = [entry for entry in entries if entry.kind in FILTERS[only][1]]
    page = Paginator(entries, PAGE).get_page(request.GET.get("page"))
    return show(
        request,
        visitor,
        "campaigns/records/chronicle.html",
        "chronicle",
        page=page,
        entries=with_stories(campaign, list(page)),
        only=only if only in FILTERS else "",
        filters={slug: name for slug, (name, _) in FILTERS.items()},
    )


@require_http_methods(["GET", "POST"])
@organiser_page
def post(request: HttpRequest, visitor: Visitor, deed: int | None = None) -> HttpResponse:
    """Writes a new post, or edits one. A campaign that has ended can still have its last word."""
    posts = visitor.campaign.deeds.filter(kind=Deed.Kind.POST)
    template = "campaigns/records/post.html"
    if request.method == "GET":
        saved = None if deed is None else get_object_or_404(posts, pk=deed)
        initial = (
            {"title": saved.title, "text": saved.text, "seen": services.version_of(saved)}
            if saved
            else {}
        )
        form = PostForm(initial=initial)
        return show(request, visitor, template, "chronicle", form=form, post=saved)
    sent = request.POST.copy()
    # A browser counts a line break as one character, and sends two.
    sent["text"] = request.POST.get("text", "").replace("\r\n", "\n")
    form = PostForm(sent)

    def write() -> str:
        if not form.is_valid():
            raise Refused(LOOK_AGAIN)
        title, text, seen = (form.cleaned_data[name] for name in ("title", "text", "seen"))
        with organising(visitor.campaign, visitor.actor, even_ended=True) as writer:
            if deed is None:
                services.write_post(writer, title=title, text=text)
            else:
                services.edit_post(writer, deed=deed, seen=seen, title=title, text=text)
        messages.success(request, "Your post is in the chronicle.")
        return visitor.url("chronicle")

    try:
        return write_once(request, write)
    except Refused as refusal:
        saved = None if deed is None else posts.filter(pk=deed).first()
        if saved and isinstance(refusal, Stale):
            sent["seen"] = services.version_of(saved)
        form = PostForm(sent)
        return show(request, visitor, template, "chronicle", refusal, form=form, post=saved)


@require_POST
@organiser_page
def remove_post(request: HttpRequest, visitor: Visitor, deed: int) -> HttpResponse:
    def write() -> str:
        with organising(visitor.campaign, visitor.actor, even_ended=True) as writer:
            services.remove_post(writer, deed=deed)
        messages.success(request, "The post is removed.")
        return visitor.url("chronicle")

    return act(request, write, visitor.url("chronicle"))
