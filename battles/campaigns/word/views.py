from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.campaigns.access import Visitor, insider_page
from battles.campaigns.models import Member
from battles.campaigns.pages import act, posted, show
from battles.campaigns.word import services
from battles.campaigns.word.feed import feed_of
from battles.campaigns.word.forms import EmailForm
from battles.campaigns.word.mail import member_to_stop
from battles.campaigns.writing import taking_part

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@get_or_post
@insider_page
def reminders(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    if visitor.member is None:
        raise Http404
    form = EmailForm(posted(request))

    def write() -> str:
        with taking_part(visitor.campaign, visitor.actor, even_ended=True) as writer:
            services.choose_email(writer, **form.cleaned_data)
        messages.success(request, f"Email is {'on' if form.cleaned_data['wanted'] else 'off'}.")
        return request.path

    if form.is_valid():
        return act(request, write, request.path)
    refused = form if form.is_bound else None
    response = show(request, visitor, "campaigns/word/reminders.html", "", email_form=refused)
    response.status_code = 422 if refused else 200
    return response


@require_POST
@insider_page
def replace_feed(request: HttpRequest, visitor: Visitor) -> HttpResponse:
    back = visitor.url("reminders")

    def write() -> str:
        with taking_part(visitor.campaign, visitor.actor, even_ended=True) as writer:
            services.replace_feed(writer)
        messages.success(request, "The old link no longer works. Give your calendar the new one.")
        return back

    return act(request, write, back)


@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    member = get_object_or_404(Member.objects.select_related("campaign"), feed_token=token)
    headers = {"Cache-Control": "private, no-store", "X-Robots-Tag": "noindex, nofollow"}
    return HttpResponse(feed_of(member), "text/calendar; charset=utf-8", headers=headers)


# The signed link is the proof, and a mail program's own button has no CSRF token.
@csrf_exempt
@get_or_post
def stop_email(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners follow links, so only a POST stops it."""
    if (member := member_to_stop(token)) is None:
        raise Http404
    if request.method == "POST":
        services.stop_email(member)
    is_on = member.wants_email and request.method != "POST"
    context = {"name": member.campaign.name, "is_on": is_on}
    return render(request, "campaigns/word/stop.html", context)
