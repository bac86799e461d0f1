"""A battle that is deleted between two of a page's queries is not found."""

import pytest
from django.db import connection

from battles.models import Battle, TerrainPiece
from battles.theatres.hive_war.models import Setup
from tests.battles.test_access import open_in, url


def deleting_before(table, time):
    """Deletes every battle just before that read of a table."""
    reads = []

    def wrapper(execute, sql, *rest):
        if f'FROM "{table}"' in sql:
            reads.append(sql)
            if len(reads) == time:
                Battle.objects.all().delete()
        return execute(sql, *rest)

    return connection.execute_wrapper(wrapper)


@pytest.mark.parametrize(
    ("slug", "route", "table", "time"),
    [
        ("hive-war", "battles:battle", "battles_seat", 2),
        ("hive-war", "hive_war:play", "hive_war_picks", 1),
        ("hive-war", "hive_war:terms", "hive_war_setup", 2),
        ("zone-mortalis", "zone_mortalis:play", "zone_mortalis_setup", 1),
        ("zone-mortalis", "zone_mortalis:map", "zone_mortalis_setup", 2),
    ],
)
def test_the_page_is_not_found(slug, route, table, time, owner):
    battle = open_in(slug, owner).battle
    TerrainPiece.objects.create(
        battle=battle, piece_id="p", kind="barricade", x=20, y=20, width=4, depth=1
    )
    with deleting_before(table, time):
        assert owner.get(url(route, battle.public_id)).status_code == 404
    assert not Battle.objects.exists()


def test_a_row_missing_from_a_battle_that_exists_is_still_an_error(a):
    Setup.objects.all().delete()
    with pytest.raises(ValueError, match="not enough values"):
        a.get()
