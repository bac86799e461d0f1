from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from hivewar_site.accounts.models import Player
from hivewar_site.accounts.players import guest_return_path
from hivewar_site.tokens import new_token
from tests.conftest import PASSWORD, make_account

SIGN_IN = "/accounts/sign-in/"
SIGN_UP = "/accounts/sign-up/"


def sign_up(client, name, *, at=SIGN_UP, **fields):
    return client.post(at, {"name": name, "password": PASSWORD, **fields})


def sign_in(client, name, password=PASSWORD, *, at=SIGN_IN, **request):
    return client.post(at, {"username": name, "password": password}, **request)


def signed_in_name(client):
    return get_user(client).get_username()


def make_admin(name="Warden"):
    client = make_account(name)
    client.player.user.is_superuser = True
    client.player.user.save()
    return client


def make_guest(name="Visitor"):
    """A browser that has come back by a guest's link, with its Player as `.player`."""
    client = Client()
    client.player = Player.objects.create(name=name, return_token=new_token())
    client.post(guest_return_path(client.player), {"choice": "continue"})
    return client


def reset_link(admin, client):
    user = client.player.user
    admin.post(reverse("accounts:issue-reset", args=[user.pk]))
    return user.resets.latest("pk").get_absolute_url()
