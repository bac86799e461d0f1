"""A roster's service record."""

import pytest
from django.urls import reverse

from battles.campaigns.models import UnitRecord
from battles.services.acting import Actor
from battles.services.armies import take_roster
from rosters.builder.binding.imports import import_over, import_roster, read_upload
from rosters.services.units import set_removed
from tests.battles.tabletop import join, open_battle, text_of
from tests.builder.conftest import add_unit, start
from tests.builder.other_sets import edited_set, move, repriced
from tests.campaigns.club import campaign_of, table
from tests.rosters.conftest import fresh, open_unit, unit_named, values_of
from tests.rosters.samples import small_rosz, squad


@pytest.fixture
def roster(owner):
    data = b"Line Squad - 120\nGun Tank - 200\n"
    return import_roster(owner=owner.player, filename="list.txt", data=data)


def field_army(owner, opponent, roster, **terms):
    a = open_battle(owner, **terms)
    b = join(a, opponent)
    seat = a.battle.seats.get(player=owner.player)
    take_roster(actor=Actor(a.battle.pk, owner.player, seat.pk), roster=fresh(roster))
    return a, b


def fight(owner, opponent, roster, *winners):
    battle = field_army(owner, opponent, roster)[0].battle
    for winner in winners:
        battle.results.create(winner=winner, status="confirmed")
    return battle


def record(client, roster):
    return client.get(reverse("campaigns:service", args=[roster.public_id]))


def open_fates(client, roster, battle):
    """Returns a function that saves the form with one unit's fields changed."""
    address = reverse("campaigns:fates", args=[roster.public_id, battle.watch_token])
    forms = client.get(address).context["forms"]
    shown = values_of(*forms)
    shown |= {f"initial-{name}": value for name, value in shown.items()}

    def save(name, **fields):
        unit = next(form.unit.id for form in forms if form.unit.name == name)
        return client.post(address, shown | {f"{unit}-{key}": v for key, v in fields.items()})

    return save


def test_only_results_that_stand_are_in_the_record(owner, opponent, roster):
    assert "No service record yet" in text_of(record(owner, roster))
    for winners in ((), ("A", "void"), ("A", "B"), ("draw",)):
        fight(owner, opponent, roster, *winners)
    assert "Battles 2 Won 0 Drawn 1 Lost 1" in text_of(record(owner, roster))
    assert record(opponent, roster).status_code == 404
    assert record(owner, roster).request["PATH_INFO"] in owner.get(roster.get_absolute_url()).text


def test_units_keep_their_past_when_renamed_or_removed(owner, opponent, roster):
    save = open_fates(owner, roster, fight(owner, opponent, roster, "A"))
    save("Line Squad", fate="survived", honour="Held <the> gate")
    # The form is still as it was first drawn, and so must not undo the first save.
    save("Gun Tank", fate="destroyed")
    assert open_unit(owner, roster, "Line Squad")(name="Gate Wardens").status_code == 302
    set_removed(roster=fresh(roster), unit_id=unit_named(roster, "Gun Tank").id, removed=True)
    fight(owner, opponent, roster, "B")
    words = text_of(record(owner, roster))
    assert "Gate Wardens Once Line Squad Held <the> gate 2 battles · survived 1" in words
    assert "No longer in the roster Gun Tank 1 battle · destroyed 1" in words


def test_a_bad_fate_saves_nothing_and_keeps_what_was_typed(owner, opponent, roster):
    save = open_fates(owner, roster, fight(owner, opponent, roster, "A"))
    response = save("Line Squad", fate="promoted", honour="First over the wall")
    assert (response.status_code, UnitRecord.objects.count()) == (422, 0)
    assert "First over the wall" in response.text


def test_members_read_only_what_was_fought_in_their_campaign(owner, opponent, stranger, roster):
    campaign = campaign_of(opponent.player, players=[owner.player, opponent.player])
    address = reverse("campaigns:fielded", args=[campaign.public_id, roster.public_id])
    outside = fight(owner, opponent, roster, "B")
    open_fates(owner, roster, outside)("Gun Tank", honour="Won elsewhere")
    assert opponent.get(address).status_code == 404

    inside, members = fight(owner, opponent, roster, "A"), list(campaign.members.all())
    table(campaign, *members, battle=inside)
    open_fates(owner, roster, inside)("Gun Tank", honour="Won here")
    open_unit(owner, roster, "Line Squad")(name="Next week's surprise")
    page = opponent.get(address)
    assert "Battles 1 Won 1" in text_of(page) and "Won here" in page.text
    for private in ("Won elsewhere", "surprise", outside.watch_token, inside.public_id):
        assert private not in page.text
    player_page = reverse("campaigns:player-record", args=[campaign.public_id, members[0].pk])
    assert address in opponent.get(player_page).text
    assert address not in stranger.get(player_page).text
    assert stranger.get(address).status_code == 404


def test_a_unit_keeps_its_honours_when_its_file_is_imported_again(owner, opponent):
    roster = import_roster(owner=owner.player, filename="a.rosz", data=small_rosz(squad()))
    name = roster.army.units[0].name
    open_fates(owner, roster, fight(owner, opponent, roster, "A"))(name, honour="Held the gate")
    import_over(roster=roster, upload=read_upload(filename="b.rosz", data=small_rosz(squad(14))))
    shown = record(owner, roster).context
    assert [(each.name, each.honours) for each in shown["serving"]] == [(name, ["Held the gate"])]
    assert shown["departed"] == []


def test_a_unit_keeps_its_honours_when_its_army_data_is_updated(owner, opponent):
    roster = start(owner)
    add_unit(roster, "Line Squad")
    points = fresh(roster).points
    open_fates(owner, roster, fight(owner, opponent, roster, "A"))("Line Squad", honour="Held on")
    move(owner, roster, edited_set(repriced("trooper", 50)))
    assert fresh(roster).points > points
    shown = record(owner, roster).context
    assert [(each.name, each.honours) for each in shown["serving"]] == [("Line Squad", ["Held on"])]
    assert shown["departed"] == []


def test_the_tracker_gives_a_fate_that_its_owner_can_overrule(owner, opponent, roster):
    a, b = field_army(owner, opponent, roster, mission="annihilation-protocol", attacker="A")
    a.play("start", ruins=3)
    unit = unit_named(roster, "Line Squad").id
    b.play("unit-state", turn=1, side="A", unit=unit, state="destroyed")
    a.battle.results.create(winner="B", status="confirmed")
    assert "Line Squad 1 battle · destroyed 1" in text_of(record(owner, roster))
    open_fates(owner, roster, a.battle)("Line Squad", fate="fled")
    assert "Line Squad 1 battle · fled 1" in text_of(record(owner, roster))
