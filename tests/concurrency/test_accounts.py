from functools import partial

from django.test import Client
from django.urls import reverse

from battles.theatres.fortifications.planner import library
from hivewar_site import demo
from hivewar_site.accounts import links
from hivewar_site.accounts.models import OneTimeLink, Player, User
from rosters import demo as roster_demo
from rosters.models import Roster
from tests.accounts.helpers import make_admin, sign_up
from tests.concurrency.racing import another_tab, race, statuses
from tests.freeplay.tabletop import as_drawn


def test_one_of_two_sign_ups_gets_the_name():
    first, second = race(*(partial(sign_up, Client(), name) for name in ("Mara", "MARA")))
    assert (first.status_code, second.status_code) == (302, 422)
    assert "already an account called MARA" in second.text
    assert Player.objects.get().user.username == "Mara"


def test_an_invitation_makes_one_account():
    path = links.invite(admin=make_admin().player.user, note="").get_absolute_url()
    sign_ups = (partial(sign_up, Client(), name, at=path) for name in ("Ash", "Bo"))
    assert statuses(*sign_ups) == (302, 422)
    assert User.objects.get(is_superuser=False).username == "Ash"


def test_hosts_that_start_together_print_one_admin_link():
    first, second = race(links.first_admin_link, links.first_admin_link)
    assert first == second == OneTimeLink.objects.get()


def test_two_reset_links_leave_one_open(owner):
    admin, address = make_admin(), reverse("accounts:issue-reset", args=[owner.player.user_id])
    race(*(partial(tab.post, address) for tab in (admin, another_tab(admin))))
    assert [link.is_open for link in OneTimeLink.objects.order_by("pk")] == [False, True]


def test_a_double_tap_loads_the_examples_once(owner, monkeypatch):
    monkeypatch.setattr(demo, "demo_modules", lambda: [roster_demo])
    race(*(partial(tab.post, "/examples/") for tab in (owner, another_tab(owner))))
    loaded = list(Roster.objects.values_list("example", flat=True))
    assert len(loaded) == len(set(loaded)) > 0


def test_a_datafax_that_is_saved_twice_stands_once(owner):
    address = f"{reverse('fortifications:datafaxes')}?kind=bunker"
    form = as_drawn(owner.get(address).context["datafax_form"]) | {"datafax-name": "Box"}
    saves = (partial(tab.post, address, form) for tab in (owner, another_tab(owner)))
    assert statuses(*saves) == (302, 302)
    assert len(library.library_of(owner.player)) == 1
