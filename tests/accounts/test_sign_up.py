from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from hivewar_site.accounts.models import Player, User
from tests.accounts.helpers import SIGN_UP, sign_in, sign_up, signed_in_name
from tests.conftest import PASSWORD


@pytest.mark.parametrize(
    "name", ["Mara Voss", "Łukasz", "Пётр", "山田 太郎", "علی\u200cرضا", "O'Neil <b>", "x" * 60]
)
def test_a_name_in_any_script_signs_up_and_in(anonymous, name):
    assert sign_up(anonymous, name).url == "/"
    assert signed_in_name(anonymous) == Player.objects.get().name == name
    assert "<b>" not in anonymous.get("/").text
    other = Client()
    sign_in(other, name.upper())
    assert signed_in_name(other) == name


@pytest.mark.parametrize("twin", ["GROSS VOSS", " groß   voss ", "Ｇroß Voss", "Gro\u200dß Voss"])
def test_one_account_to_a_name_however_it_is_typed(anonymous, twin):
    sign_up(Client(), "Groß Voss")
    response = sign_up(anonymous, twin, email="kept@example.org")
    assert response.status_code == 422
    assert "already an account" in response.text
    assert "kept@example.org" in response.text
    assert User.objects.count() == Player.objects.count() == 1
    assert not signed_in_name(anonymous)


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"name": "  "}, "required"),
        ({"name": "x" * 61}, "at most 60"),
        ({"name": "ﷺ" * 10}, "at most 60"),
        ({"name": "a\0b"}, "control characters"),
        ({"name": "a\u202eb"}, "control characters"),
        ({"name": "..."}, "one letter or digit"),
        ({"password": "short"}, "too short"),
        ({"password": "password1"}, "too common"),
        ({"email": "not an address"}, "valid email"),
    ],
)
def test_bad_answers_are_named(anonymous, fields, sentence):
    response = anonymous.post(SIGN_UP, {"name": "Mara", "password": PASSWORD, **fields})
    assert response.status_code == 422
    assert sentence in response.text
    assert not User.objects.exists()


def test_a_double_tap_makes_one_account_and_gets_in(db):
    first, second = Client(), Client()
    sign_up(first, "Mara", write_key="k")
    sign_up(second, "Mara", write_key="k")
    assert User.objects.count() == 1
    assert signed_in_name(second) == "Mara"


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/rules/?q=ruin", "/rules/?q=ruin"),
        ("https://example.org/", "/"),
        ("//example.org/", "/"),
        ("/\\example.org", "/"),
        ("/a\nb", "/"),
    ],
)
def test_next_is_honoured_only_on_this_site(db, wanted, reached):
    assert sign_up(Client(), "Mara", next=wanted).url == reached
    fields = {"username": "Mara", "password": PASSWORD, "next": wanted}
    assert Client().post("/accounts/sign-in/", fields).url == reached


def test_next_survives_the_move_between_the_two_forms(anonymous):
    assert f"{SIGN_UP}?next=/rules/" in anonymous.get("/accounts/sign-in/?next=/rules/").text
    assert 'name="next" value="/rules/"' in anonymous.get(f"{SIGN_UP}?next=/rules/").text


def test_someone_signed_in_makes_no_second_account(owner):
    assert sign_up(owner, "Another").url == "/"
    assert User.objects.count() == 1


def test_createsuperuser_makes_a_player_too(db):
    call_command("createsuperuser", "--noinput", username="Mara Voss", email="", stdout=StringIO())
    assert Player.objects.get(name="Mara Voss").user.is_superuser
