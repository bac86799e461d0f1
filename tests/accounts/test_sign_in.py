from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import F
from django.test import Client

from tests.accounts.helpers import SIGN_IN, sign_in, sign_up, signed_in_name
from tests.conftest import PASSWORD

NEW_PASSWORD = "quite-another-password"


def lock_out(name):
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        response = sign_in(Client(), name.upper() if attempt % 2 else name, "a-wrong-guess")
    return response


def test_a_wrong_password_keeps_the_name_and_is_not_stored(owner, anonymous):
    response = sign_in(anonymous, "Owner", "a-wrong-guess")
    assert response.status_code == 422
    assert 'value="Owner"' in response.text
    assert "a-wrong-guess" not in response.text + AccessAttempt.objects.get().post_data


def test_repeated_failures_pause_that_name_at_that_address(owner, anonymous):
    response = lock_out("Owner")
    assert response.status_code == 429
    assert "10 minutes" in response.text
    assert sign_in(anonymous, "Owner").status_code == 429
    assert not signed_in_name(anonymous)


def test_the_rest_of_the_club_is_not_locked_out(owner, opponent):
    lock_out("Owner")
    assert sign_in(Client(), "Opponent").status_code == 302
    assert sign_in(Client(), "Owner", REMOTE_ADDR="127.0.0.2").status_code == 302
    assert owner.get("/accounts/").status_code == 200


def test_the_pause_ends_and_is_not_lengthened_by_trying(owner, anonymous):
    lock_out("Owner")
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=6))
    assert sign_in(anonymous, "Owner", "a-wrong-guess").status_code == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=5))
    assert sign_in(anonymous, "Owner").status_code == 302
    assert not AccessAttempt.objects.exists()


def test_trying_to_sign_in_first_does_not_block_signing_up(anonymous):
    lock_out("Mara")
    sign_up(anonymous, "Mara")
    assert signed_in_name(anonymous) == "Mara"


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 5000])
def test_odd_names_are_refused_politely(anonymous, name):
    assert sign_in(anonymous, name).status_code == 422


def test_signing_out_takes_a_post(owner):
    assert owner.get("/accounts/sign-out/").status_code == 405
    owner.post("/accounts/sign-out/")
    assert not signed_in_name(owner)


@pytest.mark.parametrize("path", ["/accounts/", "/accounts/password/"])
def test_own_pages_ask_a_visitor_to_sign_in(anonymous, path):
    assert anonymous.get(path).url == anonymous.post(path).url == f"{SIGN_IN}?next={path}"


def test_changing_the_password_signs_out_only_other_browsers(owner, anonymous):
    sign_in(anonymous, "Owner")
    owner.post("/accounts/password/", {"current": PASSWORD, "password": NEW_PASSWORD})
    assert owner.get("/accounts/").status_code == 200
    assert anonymous.get("/accounts/").status_code == 302
    assert sign_in(Client(), "Owner", NEW_PASSWORD).status_code == 302


def test_changing_the_password_takes_the_current_one(owner):
    response = owner.post("/accounts/password/", {"current": "a-guess", "password": NEW_PASSWORD})
    assert "not your current password" in response.text
    stored = AccessAttempt.objects.get().post_data
    assert "a-guess" not in stored
    assert NEW_PASSWORD not in stored
    assert sign_in(Client(), "Owner").status_code == 302


def test_a_new_name_reaches_the_player_and_the_sign_in(owner, anonymous):
    owner.post("/accounts/", {"name": "Mara Voss", "email": "mara@example.org"})
    owner.player.refresh_from_db()
    assert (owner.player.name, owner.player.user.email) == ("Mara Voss", "mara@example.org")
    assert sign_in(anonymous, "mara voss").status_code == 302


def test_another_players_name_cannot_be_taken(owner, opponent):
    assert owner.post("/accounts/", {"name": "opponent"}).status_code == 422
    assert signed_in_name(owner) == "Owner"
