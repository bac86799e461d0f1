"""Tells a table's players what became of its result, wherever that was done."""

from typing import Any

from django.urls import reverse
from django.utils import dateformat, timezone

from battles.campaigns.models import Fixture, Member
from battles.campaigns.results.tables import Table, tables_in
from battles.campaigns.word.mail import tell
from battles.models import Result
from battles.play.game import enemy
from hivewar_site import mail


def on_report_changed(result: Result, **kwargs: Any) -> None:
    if mail.is_set_up():
        for table in tables_in(Fixture.objects.filter(battle=result.battle_id)):
            _tell_report(table, result)


def tell_ruling(table: Table, result: Result) -> None:
    if not mail.is_set_up():
        return
    reason = f" The reason: {result.notes}" if result.notes else ""
    text = f"{result.referee} gave the result, as organiser. {table.words(result)}.{reason}"
    told = [each for each in _members(table, "AB") if each.player_id != result.referee_id]
    _tell(table, told, "An organiser has given your result", text)


def _tell_report(table: Table, result: Result) -> None:
    reporters, others = result.reported_by, enemy(result.reported_by)
    words = f"{table.name(reporters)} reported: {table.words(result)}."
    if result.status == Result.Status.REPORTED:
        if result.confirms_at:
            when = dateformat.format(timezone.localtime(result.confirms_at), "D j M, H:i T")
            words += f" Unless you dispute it, it confirms itself on {when}."
        _tell(table, _members(table, others), "A result to confirm", words)
    elif result.status == Result.Status.DISPUTED:
        campaign = table.fixture.campaign
        organisers = campaign.members.filter(player__in=campaign.organisers.all())
        text = f"{words} {table.name(others)} disputed it: {result.objection}"
        _tell(table, [*_members(table, reporters), *organisers], "A result is disputed", text)
    else:
        told = _members(table, "AB" if result.confirms_at else reporters)
        _tell(table, told, "Your result is confirmed", f"{words} That now stands.")


def _members(table: Table, letters: str) -> list[Member]:
    """With their stand-ins, who are the ones to answer."""
    entrants = [each for each in table.entrants if each.letter in letters]
    stand_ins = [each.stand_in_id for each in entrants if each.stand_in_id]
    members = table.fixture.campaign.members
    return [*(each.member for each in entrants), *members.filter(player__in=stand_ins)]


def _tell(table: Table, members: list[Member], subject: str, text: str) -> None:
    fixture = table.fixture
    path = reverse("campaigns:table", args=[fixture.campaign.public_id, fixture.public_id])
    tell(members, subject, f"{fixture.round}, {' against '.join(table.names)}. {text}", path)
