import pytest
from django.db.models import Count, Q

from battles.models import Battle, Event, Seat
from hivewar_site.prepared import Prepared
from tests.battles.tabletop import open_battle


def stored(instance):
    return instance and {name: value for name, value in vars(instance).items() if name != "_state"}


def test_instances_and_their_relations_are_as_the_queryset_gives(owner, django_assert_num_queries):
    def seats(key):
        found = Q(battle__public_id=key) | Q(battle__watch_token=key)
        return Seat.objects.filter(found).select_related("battle", "player")

    def whole(rows):
        return [(stored(seat), stored(seat.battle), stored(seat.player)) for seat in rows]

    prepared = Prepared(seats)
    for key in (open_battle(owner).battle.public_id, open_battle(owner).battle.watch_token):
        expected = whole(seats(key))
        assert [player is None for *_, player in expected] == [False, True]
        with django_assert_num_queries(1):
            assert whole(prepared(key)) == expected
    assert prepared.first("no such key") is None


def test_values_are_converted_and_read_afresh_with_each_key_in_its_place(owner):
    def events(since, battle):
        rows = Event.objects.filter(battle=battle, audience="", pk__gte=since)
        return rows.values_list("data", "actor__name", "created_at", "by_app")

    prepared, seat = Prepared(events), open_battle(owner)
    before = prepared(0, seat.battle.pk)
    seat.change_terms(density="inferno")
    assert prepared(0, seat.battle.pk) == list(events(0, seat.battle.pk)) != before


@pytest.mark.parametrize(
    "rows",
    [
        lambda key: Battle.objects.filter(name__contains=key),
        lambda key: Battle.objects.filter(pk=key).annotate(Count("seats")),
        lambda key: Battle.objects.filter(pk=key).prefetch_related("seats"),
    ],
)
def test_a_query_that_would_come_out_wrong_is_refused(db, rows):
    with pytest.raises(TypeError, match="cannot be prepared"):
        Prepared(rows)(1)
