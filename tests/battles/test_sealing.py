import threading

import pytest
from django.db import connection

from tests.battles.tabletop import field, join, open_battle, text_of
from tests.conftest import make_account


def test_stratagems_appear_to_both_when_the_second_side_commits(a, b):
    a.pick("medicae-station")
    b.pick("demolition")
    a.commit()
    assert "Medicae Station" not in text_of(b.get())
    b.commit()
    for page in (a.get(), b.get()):
        assert "Medicae Station" in text_of(page)
        assert "Demolition" in text_of(page)


def test_assets_are_open_from_the_start(a, b):
    a.pick("ammo-cache")
    assert "Ammo Cache" in text_of(b.get())


def test_a_committed_side_cannot_pick_until_it_takes_that_back(a, b):
    a.commit()
    assert a.edit(edit="add", pick="x", slug="demolition").status_code == 422
    assert a.post("bring", "A", army_name="Late").status_code == 422
    a.post("hive_war:withdraw", "A")
    a.pick("demolition")
    b.commit()
    assert not a.view.revealed


def test_a_breach_takes_a_waiver_which_the_opponent_reads_at_the_reveal(a, b):
    a.pick("demolition", "booby-traps")
    assert a.commit().status_code == 422
    a.commit(waiver="We said so at the pub")
    assert a.side.committed
    assert "at the pub" not in text_of(b.get())
    b.commit()
    page = text_of(b.get())
    assert "We said so at the pub" in page
    assert "2 from Dirty Tricks" in page


def test_a_commitment_names_the_terms_and_picks_that_it_saw(a, b):
    seen = field(a.picks_page(), "seen")
    b.change_terms(density="ash")
    assert a.commit(seen=seen).status_code == 409
    seen = field(a.picks_page(), "seen")
    a.pick("demolition")
    assert a.commit(seen=seen).status_code == 409
    assert not a.side.committed


def test_the_opponents_picks_do_not_make_a_commitment_stale(a, b):
    seen = field(a.picks_page(), "seen")
    b.pick("ammo-cache", "demolition")
    b.commit()
    assert a.commit(seen=seen).status_code == 302


@pytest.mark.usefixtures("revealed")
def test_after_the_reveal_nothing_that_binds_changes_without_consent(a, b):
    before = a.view.details
    attempts = [
        a.edit(edit="add", pick="x", slug="ammo-cache"),
        a.edit(allow_role_assets="1"),
        a.post("hive_war:withdraw", "A"),
        a.post("bring", "A", army_name="Other"),
        a.change_terms(mission="total-domination"),
        a.change_terms(density="roll"),
        a.change_terms(points_limit="5000"),
        a.change_terms(later_assets="on"),
    ]
    for response in attempts:
        assert response.status_code == 422
        assert "consent" in text_of(response)
    assert a.view.details == before


@pytest.mark.usefixtures("revealed")
def test_name_date_and_table_stay_free_after_the_reveal(a):
    seen = field(a.get("hive_war:terms"), "seen")
    a.post("hive_war:terms", seen=seen, name="Renamed", table_width="48", table_depth="48")
    assert (a.view.title, a.view.table, a.view.revealed) == ("Renamed", (48, 48), True)


@pytest.mark.usefixtures("revealed")
def test_reopening_takes_the_other_sides_word(a, b):
    a.post("reopen", reason="Wrong roster")
    seen = field(b.get(), "seen")
    assert a.post("answer", seen=seen, agree="").status_code == 422
    assert a.view.revealed
    b.post("answer", seen=seen, agree="")
    assert not a.view.revealed
    assert [pick.slug for pick in a.side.stratagems] == ["medicae-station"]
    a.pick("sewer-rats")
    assert "Sewer Rats" not in text_of(b.get())


@pytest.mark.usefixtures("revealed")
def test_a_declined_request_changes_nothing_and_cannot_be_agreed_later(a, b):
    a.post("reopen", reason="Second thoughts")
    seen = field(b.get(), "seen")
    b.post("answer", seen=seen, decline="")
    assert b.post("answer", seen=seen, agree="").status_code == 409
    assert a.view.revealed


@pytest.mark.django_db(transaction=True)
def test_two_commitments_at_once_reveal_once():
    a = open_battle(make_account("Owner"))
    seats = [a, join(a, make_account("Opponent"))]
    start = threading.Barrier(2)

    def commit(seat):
        start.wait()
        seat.commit()
        connection.close()

    threads = [threading.Thread(target=commit, args=[seat]) for seat in seats]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert a.view.revealed
    assert a.battle.events.filter(kind="revealed").count() == 1
