from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from hivewar_site.accounts.links import first_admin_link
from hivewar_site.accounts.models import OneTimeLink, SiteConfig, User
from hivewar_site.address import site_address
from tests.accounts.helpers import (
    SIGN_IN,
    SIGN_UP,
    make_admin,
    reset_link,
    sign_in,
    sign_up,
    signed_in_name,
)
from tests.accounts.test_sign_in import NEW_PASSWORD, lock_out
from tests.conftest import PASSWORD

NOTICE = "set with a reset link from Warden"


def invitation(admin):
    admin.post("/admin/invite/", {"note": "For Mara"})
    return OneTimeLink.objects.latest("pk")


def test_the_first_link_makes_one_admin(anonymous):
    link = first_admin_link()
    assert first_admin_link() == link
    path = link.get_absolute_url()
    assert "Create the site admin" in anonymous.get(path).text
    sign_up(anonymous, "Warden", at=path)
    assert anonymous.get("/admin/").status_code == 200
    assert Client().get(path).status_code == 410
    assert sign_up(Client(), "Second", at=path).status_code == 422
    assert first_admin_link() is None
    assert User.objects.count() == 1


def test_the_first_link_can_promote_whoever_signed_up_before_seeing_it(owner):
    path = first_admin_link().get_absolute_url()
    owner.get(path)
    assert owner.get("/admin/").status_code == 404
    assert owner.post(path, follow=True).request["PATH_INFO"] == "/admin/"
    assert User.objects.get().is_superuser


def test_the_first_link_dies_when_an_admin_is_made_another_way(owner):
    path = first_admin_link().get_absolute_url()
    make_admin()
    assert owner.post(path).status_code == 422
    assert owner.get("/admin/").status_code == 404


def test_a_refused_form_does_not_spend_the_link(owner, anonymous):
    path = first_admin_link().get_absolute_url()
    assert sign_up(anonymous, "Owner", at=path).status_code == 422
    assert sign_up(anonymous, "Warden", at=path).status_code == 302


@pytest.mark.parametrize("kind", ["first-admin", "reset"])
def test_a_link_works_only_as_its_own_kind(admin, anonymous, kind):
    assert anonymous.get(f"/accounts/{kind}/{invitation(admin).token}/").status_code == 404


def test_admin_routes_are_closed_to_everyone_else(admin, owner, guest, anonymous):
    link = invitation(admin)
    fields = {"sign_up": "invitation", "address": "http://club.lan"}
    posts = ["sign-up", "address", "invite", f"accounts/{owner.player.user_id}/reset"]
    assert owner.get("/admin/").status_code == 404
    assert anonymous.get("/admin/").url == guest.get("/admin/").url == f"{SIGN_IN}?next=/admin/"
    for path in (f"/admin/{name}/" for name in [*posts, f"links/{link.token}/withdraw"]):
        assert owner.post(path, fields).status_code == 404
        assert guest.post(path, fields).url.startswith(SIGN_IN)
        assert anonymous.post(path, fields).url.startswith(SIGN_IN)
        assert admin.get(path).status_code == 405
    assert OneTimeLink.objects.get().is_open
    assert not SiteConfig.objects.exists()


def test_the_admin_page_shows_no_guest_link(admin, owner, guest):
    page = admin.get("/admin/").text
    assert "Owner" in page
    assert guest.player.return_token not in page


def test_invitation_only_takes_a_link_that_works_once(admin, anonymous, guest):
    admin.post("/admin/sign-up/", {"sign_up": "invitation"})
    assert sign_up(anonymous, "Mara").status_code == sign_up(guest, "Mara").status_code == 403
    path = invitation(admin).get_absolute_url()
    assert site_address() + path in admin.get("/admin/").text
    sign_up(anonymous, "Mara", at=path)
    assert signed_in_name(anonymous) == "Mara"
    assert anonymous.get("/admin/").status_code == 404
    assert sign_up(Client(), "Another", at=path).status_code == 422
    admin.post("/admin/sign-up/", {"sign_up": "open"})
    assert Client().get(SIGN_UP).status_code == 200


def test_withdrawn_and_old_invitations_do_not_work(admin, anonymous):
    withdrawn, old = invitation(admin), invitation(admin)
    admin.post(f"/admin/links/{withdrawn.token}/withdraw/")
    OneTimeLink.objects.filter(pk=old.pk).update(expires_at=timezone.now())
    for link in (withdrawn, old):
        assert anonymous.get(link.get_absolute_url()).status_code == 410
        assert sign_up(anonymous, "Mara", at=link.get_absolute_url()).status_code == 422
        assert link.token not in admin.get("/admin/").text


def test_a_reset_link_works_once_and_lifts_the_lock_out(admin, owner, anonymous):
    path = reset_link(admin, owner)
    lock_out("Owner")
    assert anonymous.post(path, {"password": "short"}).status_code == 422
    anonymous.post(path, {"password": NEW_PASSWORD})
    assert signed_in_name(anonymous) == "Owner"
    assert owner.get("/accounts/").status_code == 302
    assert Client().post(path, {"password": "yet-another-one"}).status_code == 422
    assert sign_in(Client(), "Owner", NEW_PASSWORD).status_code == 302


def test_a_new_link_or_a_new_password_ends_an_open_reset(admin, owner, anonymous):
    first, second = reset_link(admin, owner), reset_link(admin, owner)
    assert [anonymous.get(path).status_code for path in (first, second)] == [410, 200]
    owner.post("/accounts/password/", {"current": PASSWORD, "password": NEW_PASSWORD})
    assert anonymous.get(second).status_code == 410


def test_whoever_uses_a_reset_link_cannot_wear_out_the_notice(admin, owner):
    admin.post(reset_link(admin, owner), {"password": NEW_PASSWORD})
    for _ in range(5):
        assert sign_in(Client(), "Owner", NEW_PASSWORD, follow=True).text.count(NOTICE) == 1
    at = f"{SIGN_IN}?next=/accounts/password/"
    assert NOTICE in sign_in(Client(), "Owner", NEW_PASSWORD, at=at, follow=True).text


def test_a_player_who_was_away_is_still_told(admin, owner):
    admin.post(reset_link(admin, owner), {"password": NEW_PASSWORD})
    OneTimeLink.objects.update(used_at=F("used_at") - timedelta(days=90))
    visits = [sign_in(Client(), "Owner", NEW_PASSWORD, follow=True) for _ in range(4)]
    assert [NOTICE in visit.text for visit in visits] == [True, True, True, False]
    assert NOTICE in visits[-1].client.get("/accounts/").text


def test_the_admin_sets_and_clears_the_address(admin, settings):
    settings.SITE_ADDRESS = ""
    SiteConfig.write(served_address="http://127.0.0.1:8123")
    admin.post("/admin/address/", {"address": "Club-Laptop.local:8000/"})
    assert site_address() == "http://club-laptop.local:8000"
    admin.post("/admin/address/", {"address": ""})
    assert site_address() == "http://127.0.0.1:8123"


@pytest.mark.parametrize("typed", ["club.lan/hive", "club.lan:99999", "https://club.example"])
def test_a_bad_address_is_kept_in_its_field(admin, settings, typed):
    settings.SITE_ADDRESS = ""
    response = admin.post("/admin/address/", {"address": typed})
    assert response.status_code == 422
    assert f'value="{typed}"' in response.text
    assert not SiteConfig.read().address
