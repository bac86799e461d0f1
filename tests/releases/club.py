"""An invented club, with a row in every table that people fill."""

from dataclasses import asdict

from django.urls import reverse

from battles.campaigns.models import Round
from battles.models import Battle, Result
from hivewar_site.demo import load_demo
from rosters.armydata import services as army_data
from rosters.models import Roster
from tests.accounts.helpers import make_admin
from tests.armydata.samples import FILES, folder_of
from tests.battles.tabletop import Seat, join, open_battle
from tests.builder.conftest import add_unit, start
from tests.fortifications import planning
from tests.freeplay import tabletop as freeplay
from tests.reports.helpers import upload as add_photo
from tests.rosters.conftest import open_unit, set_details
from tests.rosters.samples import upload

ADMIN = "Example admin"


def furnish(scratch):
    """The demo, and what it lacks. Returns the admin's client."""
    admin = make_admin(ADMIN)
    load_demo(player=admin.player)
    _done(admin.post(reverse("accounts:invite"), {"note": "Example newcomer"}))
    _done(admin.post(reverse("accounts:set-sign-up"), {"sign_up": "invitation"}))
    _import_and_edit(admin)
    add_unit(start(admin), "Lamplighter Squad")
    army_data.install(folder_of(scratch / "pikes", FILES))
    _tell_the_story(admin)
    _lay_a_table(admin)
    fort = freeplay.open_battle(admin, "fortifications", points_limit="500")
    planning.add(fort, "bunker", fax_name="Example pillbox", fax_points=40, keep="on")
    last_round = Round.objects.latest("number")
    last_round.absent.add(last_round.campaign.members.earliest("pk"))
    # Or the standings would depend on the day that they are read.
    Result.objects.filter(status=Result.Status.REPORTED).update(confirms_at=None)
    return admin


def _import_and_edit(admin):
    """So that its exports hold each kind of `hiveWar` attribute."""
    _done(admin.post(reverse("rosters:import"), {"file": upload()}))
    roster = Roster.objects.get(name="Gate Watch")
    _done(open_unit(admin, roster, "Line Squad")(points=120, models=9))
    typed = {"name": "Example scouts", "points": 60, "models": 5}
    _done(admin.post(reverse("rosters:add-unit", args=[roster.public_id]), typed))
    _done(set_details(admin, roster, faction="Example militia"))


def _tell_the_story(admin):
    seat = Seat(admin, Battle.objects.get(example="finished"), "A")
    _done(add_photo(seat, caption="The tram yards, from above"))
    _done(seat.post("notes", "A", seen=0, text="Held the yards.\nZoë’s “last” stand: 12″ short."))
    roster = Roster.objects.get(pk=seat.battle.seats.get(side__letter="A").roster_id)
    url = reverse("campaigns:fates", args=[roster.public_id, seat.battle.watch_token])
    _done(admin.post(url, {f"{roster.army.units[0].id}-honour": "First into the yards"}))


def _lay_a_table(admin):
    host = open_battle(admin)
    _done(join(host, name="Example leaver").post("leave"))
    join(host, name="Example guest")
    for seed in ("first-city", "second-city"):
        _done(host.post("hive_war:generate", seed=seed))
    piece = host.view.pieces[-1]
    _done(
        host.post(
            "hive_war:piece", **asdict(piece), action="remove", piece=piece.id, seen=piece.version
        )
    )


def _done(response):
    assert response.status_code == 302, response.text
