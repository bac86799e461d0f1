"""A round's page, pairing, and changes to tables, through their routes."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from battles.campaigns.ledger import war_of
from battles.campaigns.models import District, Fixture
from battles.campaigns.pairing.tables import tables_of
from battles.campaigns.results.services import enter_result
from battles.campaigns.running.services import add_named
from battles.campaigns.writing import organising
from battles.models import Battle, Result
from tests.campaigns.club import campaign_of, table


class Night:
    """An organiser at a campaign's pages."""

    def __init__(self, client, **fields):
        self.client, self.campaign = client, campaign_of(client.player, **fields)
        self.members = list(self.campaign.members.all())

    def url(self, name, *args):
        return reverse(f"campaigns:{name}", args=[self.campaign.public_id, *args])

    def tables(self, number=1):
        return tables_of(self.campaign, self.campaign.rounds.get(number=number))

    def seats(self, number=1):
        index = {member.pk: at for at, member in enumerate(self.members)}
        return [[index[place.member] for place in each.places] for each in self.tables(number)]

    def seat(self, *groups):
        return [table(self.campaign, *(self.members[at] for at in group)) for group in groups]

    def pair(self, number=1, do="pair", absent=(), **data):
        round = self.campaign.rounds.filter(number=number).first()
        listed = [member.pk for member in self.members]
        here = [key for at, key in enumerate(listed) if at not in absent]
        seen = {"version": round.version if round else 0, "listed": listed, "here": here}
        return self.client.post(self.url("pair", number), seen | {"do": do} | data)

    def change(self, fixture, do, **data):
        fixture.refresh_from_db()
        data = {"do": do, "version": fixture.version} | data
        return self.client.post(self.url("arrange", fixture.public_id), data)

    def swap(self, here, one, there, other):
        where = f"{there.public_id}/{Fixture.objects.get(pk=there.pk).version}" if there else "/0"
        other = f"{self.members[other].pk}/{where}"
        return self.change(here, "swap", one=self.members[one].pk, other=other)

    def stranded(self):
        found = self.client.get(self.url("round", 1)).context["stranded"]
        return {self.members.index(each.member): each.reason for each in found}

    def pair_stranded(self, *who):
        chosen = [self.members[at].pk for at in who]
        return self.client.post(self.url("pair-stranded", 1), {"who": chosen})

    def rule(self, fixture, winner):
        with organising(self.campaign, self.client.player) as writer:
            return enter_result(writer, writer.fixture(fixture.public_id), winner)

    def points(self):
        war = war_of(self.campaign)
        return [war.members[member.pk].points for member in self.members]


@pytest.fixture
def night(owner, opponent):
    return Night(owner, players=[opponent.player], names=6)


def test_those_who_are_here_are_paired_along_the_front(night):
    factions = list(night.campaign.factions.all())
    row = [
        District.objects.create(
            campaign=night.campaign,
            name=f"Block {at}",
            theatre="hive-war",
            first_holder=factions[at // 3],
        )
        for at in range(6)
    ]
    for at in range(5):
        row[at].neighbours.add(row[at + 1])
    night.campaign.missions = {"hive-war": ["annihilation-protocol"]}
    night.campaign.save()
    assert night.pair(absent=(4, 5)).status_code == 302
    *games, bye = night.tables()
    assert sorted(at for each in night.seats() for at in each) == [0, 1, 2, 3, 6]
    assert bye.is_bye
    assert {each.district for each in games} == {row[2], row[3]}
    for each in games:
        defender = next(side for side in each.sides if not side.attacks)
        assert defender.places[0].faction == each.district.first_holder
        assert each.mission == "Annihilation Protocol"
    assert night.campaign.deeds.get().text == "paired Round 1."
    assert night.pair().status_code == 409


def test_later_rounds_need_no_results_and_are_added_when_none_is_left(owner):
    night = Night(owner, names=7, rounds=1)
    for number in (1, 2, 3):
        assert night.pair(number).status_code == 302
    seats = [frozenset(each) for number in (1, 2, 3) for each in night.seats(number)]
    assert len(set(seats)) == len(seats) == 12
    current = owner.get(night.url("rounds")).context["round"]
    assert (current.number, current.points_limit) == (3, 1500)
    assert "Add and pair round 4" in owner.get(night.url("round", 4)).text
    assert night.pair(9).status_code == 404
    assert night.campaign.rounds.count() == 3


def test_a_refused_pairing_keeps_the_ticks_and_writes_nothing(night):
    refused = night.pair(absent=range(6))
    assert (refused.status_code, refused.context["ticked"]) == (422, {night.members[6].pk})
    assert night.pair(version=7).status_code == 409
    assert night.pair(here="²").status_code == 422
    assert not night.tables()
    assert not night.campaign.rounds.first().absent.exists()


def test_pairing_again_spares_tables_that_are_decided_or_opened(night, opponent):
    opened, played, waiting, _ = night.seat((0, 1), (2, 3), (4, 5), (6,))
    opponent.post(night.url("open", opened.public_id))
    night.rule(played, "A")
    night.pair(do="again", absent=[4])
    assert [sorted(each) for each in night.seats()] == [[0, 1], [2, 3], [5, 6]]
    assert [each.status for each in night.tables()] == ["opened", "played", "set"]
    assert not Fixture.objects.filter(pk=waiting.pk).exists()


def test_swaps_with_a_table_the_bye_and_someone_without_a_table(night):
    first, second, bye = night.seat((0, 1), (2, 3), (4,))
    night.swap(first, 1, second, 3)
    night.swap(bye, 4, first, 0)
    night.swap(second, 2, None, 6)
    night.swap(second, 6, second, 1)
    assert night.seats() == [[4, 3], [1, 6], [0]]
    assert night.swap(first, 4, first, 4).status_code == 422
    (again,) = night.seat((3, 5))
    assert "is at table 1 already" in night.swap(first, 4, again, 3).text
    assert night.change(first, "cancel", version=1).status_code == 409


def test_doubles_give_everyone_the_result_and_can_be_split(night):
    first, second = night.seat((0, 1), (3, 2))
    night.change(first, "merge", joining=f"{second.public_id}/1")
    assert night.seats() == [[0, 2, 1, 3]]
    night.change(first, "split")
    assert night.seats() == [[0, 1], [2, 3]]
    second = night.tables()[1].fixture
    night.change(first, "merge", joining=f"{second.public_id}/{second.version}")
    night.rule(first, "A")
    assert night.points()[:4] == [3, 0, 3, 0]


def test_terms_are_checked_and_what_was_typed_is_kept(night):
    (fixture,) = night.seat((0, 1))
    sump = District.objects.create(campaign=night.campaign, name="Sump", theatre="zone-mortalis")
    terms = {"district": sump.pk, "attacker": "B", "date": "2030-01-05"}
    refused = night.change(fixture, "terms", game="hive-war/", **terms)
    assert "another theatre" in refused.text
    assert "2030-01-05" in refused.text
    assert night.change(fixture, "terms", game="zone-mortalis/none", **terms).status_code == 422
    night.change(fixture, "terms", game="zone-mortalis/", **terms)
    (row,) = night.tables()
    assert (row.district, row.theatre, row.date.day) == (sump, "Zone Mortalis", 5)
    assert [side.attacks for side in row.sides] == [False, True]


def test_an_opened_battle_keeps_a_new_date_but_not_a_new_player(night, opponent):
    first, second = night.seat((0, 1), (2, 3))
    opponent.post(night.url("open", first.public_id))
    night.change(first, "terms", game="hive-war/", date="2030-01-05")
    assert Battle.objects.get().date.year == 2030
    night.swap(first, 1, second, 3)
    assert not Battle.objects.exists()
    opponent.post(night.url("open", first.public_id))
    Battle.objects.update(in_play=True)
    assert "has begun" in night.swap(second, 1, first, 3).text
    assert night.seats() == [[0, 3], [2, 1]]


@pytest.mark.parametrize("do", ["forfeit", "replay", "cancel"])
def test_a_result_holds_its_table_until_it_is_voided(night, do):
    (fixture,) = night.seat((0, 1))
    battle = night.rule(fixture, "A").battle
    assert "Void it first" in night.change(fixture, do, by="A").text
    Result.objects.create(battle=battle, winner="void", status="confirmed")
    assert night.tables()[0].status == "voided"
    assert night.change(fixture, do, by="A").status_code == 302
    shelved = Fixture.objects.get(battle=battle)
    assert (shelved.state, shelved.entrants.count(), battle.results.count()) == ("cancelled", 2, 2)
    assert [each.fixture.battle for each in night.tables()] == ([] if do == "cancel" else [None])
    assert night.points()[:2] == [0, 3 if do == "forfeit" else 0]


def test_forfeits_postponements_and_added_tables(night):
    fixture, _ = night.seat((0, 1), (2,))
    for by, points, words in (("B", [3, 0], "Opponent won by"), ("AB", [0, 0], "Both sides")):
        night.change(fixture, "forfeit", by=by)
        assert night.points()[:2] == points
        assert words in night.tables()[0].result
        night.change(fixture, "take-back")
    assert night.change(fixture, "forfeit", by="C").status_code == 422
    for do, status in (("postpone", "postponed"), ("resume", "set")):
        night.change(fixture, do)
        assert night.tables()[0].status == status
    a, b = (night.members[at].pk for at in (2, 5))
    assert night.client.post(night.url("add-table", 1), {"a": a, "b": a}).status_code == 422
    night.client.post(night.url("add-table", 1), {"a": a, "b": b})
    assert night.seats() == [[0, 1], [2, 5]]
    assert night.campaign.deeds.count() == 7


def test_a_stand_in_sees_the_table_as_theirs_and_the_result_is_the_members(night, opponent):
    (fixture,) = night.seat((1, 2))
    one, two = (night.members[at].pk for at in (1, 2))
    assert night.change(fixture, "stand_in", member=one).status_code == 422
    assert night.change(fixture, "stand_in", member=one, stand_in=two).status_code == 422
    night.change(fixture, "stand_in", member=one, stand_in=night.members[0].pk)
    night.change(fixture, "stand_in", member=two, name="<b>Visitor</b>")
    page = opponent.get(night.url("rounds")).text
    assert "Your table" in page
    assert "&lt;b&gt;Visitor" in page
    night.change(fixture, "no_stand_in", member=two)
    assert [place.stand_in for place in night.tables()[0].places] == ["Opponent", ""]
    night.rule(fixture, "A")
    assert night.points()[:3] == [0, 3, 0]


def test_the_stranded_are_paired_and_no_other_table_moves(owner):
    night = Night(owner, names=9)
    steady, _, _, postponed, _ = night.seat((0, 1), (2, 3), (4, 5), (6, 7), (8,))
    night.campaign.members.filter(pk=night.members[3].pk).update(dropped=True)
    night.change(postponed, "postpone")
    night.pair(do="save", absent=(4, 6))
    with organising(night.campaign, owner.player) as writer:
        night.members.append(add_named(writer, "Latecomer", night.members[1].faction))
    assert night.stranded() == {
        2: "Opponent dropped out",
        5: "Opponent is absent",
        7: "Table 4 is postponed",
        8: "Has the bye",
        9: "No table",
    }
    assert night.pair_stranded(0, 2).status_code == 409
    assert night.pair_stranded(8).status_code == 422
    night.pair_stranded(2, 5, 7, 8, 9)
    first, second, third, fourth = night.seats()
    assert (first, fourth, sorted(second + third)) == ([0, 1], [6, 7], [2, 5, 8, 9])
    assert Fixture.objects.get(pk=steady.pk).version == steady.version


def test_a_postponed_pair_is_not_paired_with_itself(night):
    (fixture,) = night.seat((0, 1))
    night.change(fixture, "postpone")
    assert night.pair_stranded(0, 1).status_code == 422
    night.pair_stranded(0, 1, 2, 3)
    assert sorted(map(sorted, night.seats())) == [[0, 1], [0, 3], [1, 2]]


def test_only_organisers_change_a_round_and_only_while_it_runs(night, opponent, stranger):
    (fixture,) = night.seat((0, 1))
    writes = [night.url(name, 1) for name in ("pair", "pair-stranded", "add-table")]
    for url in (*writes, night.url("arrange", fixture.public_id)):
        assert opponent.post(url).status_code == 404
        assert url not in opponent.get(night.url("rounds")).text
    assert night.url("open", fixture.public_id) not in stranger.get(night.url("rounds")).text
    night.campaign.visibility, night.campaign.ended = "private", True
    night.campaign.save()
    assert stranger.get(night.url("rounds")).status_code == 404
    assert "has ended" in night.change(fixture, "cancel").text
    assert night.pair(2).status_code == 422


def test_a_larger_round_takes_no_more_queries(owner):
    def queries(names):
        night = Night(owner, names=names)
        with CaptureQueriesContext(connection) as made:
            night.pair()
            owner.get(night.url("rounds"))
            owner.get(night.url("arrange", night.tables()[0].key))
        return len(made)

    assert queries(4) == queries(64)


def test_players_are_told_of_their_own_table(night, monkeypatch):
    told = {}

    def tell(members, subject, text, path):
        told.update(dict.fromkeys(members, (text, path)))

    monkeypatch.setattr("battles.campaigns.pairing.rounds.tell", tell)
    night.pair(absent=(3, 4, 5, 6))
    assert set(told) == set(night.members[:3])
    game, bye = night.seats()
    assert told[night.members[bye[0]]] == ("You have the bye in Round 1.", night.url("round", 1))
    assert all(night.tables()[0].title in told[night.members[at]][0] for at in game)
