import re

import pytest
from django.urls import reverse

from rosters.armydata.library import example_set
from tests.builder.conftest import PRIMARY, draft, fresh
from tests.rosters.conftest import values_of

NEW = reverse("rosters:new")


def filled_in(client, **changes):
    page = client.get(NEW)
    return {**values_of(page.context["form"]), "game": page.context["game"].digest, **changes}


def test_a_started_roster_has_its_chart_detachment_and_allegiance(owner):
    page = owner.post(NEW, filled_in(owner, choice0="Traitor", points_limit=1500), follow=True)
    roster = owner.player.rosters.get()
    names = [node.entry.name for node in draft(roster).build.walk()]
    assert names[1:] == ["Crusade Force Organization Chart", "Allegiance", "Traitor", PRIMARY]
    army = fresh(roster).army
    assert (army.name, army.faction) == ("Cinder Host (example)",) * 2
    assert (army.allegiance, army.points_limit, army.problems) == ("Traitor", 1500, ())
    assert f"Add Troops to {PRIMARY}" in page.text


def test_the_example_and_typing_are_always_offered(owner):
    page = owner.get(NEW)
    assert page.context["games"] == [example_set()]
    assert "Ask its admin" in page.text and "?game=none" in page.text
    assert "Start the roster" in owner.get(NEW, {"game": "none"}).text


def test_another_chart_can_be_chosen(owner):
    charts = {name: path for path, name in owner.get(NEW).context["form"].fields["chart"].choices}
    owner.post(NEW, filled_in(owner, chart=charts["Zone Mortalis"]))
    army = owner.player.rosters.get().army
    names = [each.name for each in army.all_detachments()]
    assert names == ["Zone Mortalis", "Primary - Zone Mortalis Boarding Party"]


def test_the_allegiance_stays_chosen_when_the_faction_changes(owner):
    other = owner.get(NEW).context["form"].fields["faction"].choices[1][0]
    page = owner.get(NEW, {"faction": other, "choice0": "Traitor"}, headers={"HX-Request": "true"})
    assert "<html" not in page.text and re.search('value="Traitor"[^>]* checked', page.text)


@pytest.mark.parametrize("field", ["game", "faction", "chart", "choice0", "points_limit"])
def test_a_wrong_answer_starts_nothing(owner, field):
    page = owner.post(NEW, filled_in(owner, name="Kept", **{field: "nonsense"}))
    assert page.status_code == 422 and not owner.player.rosters.exists()
    assert "no longer on this site" in page.text if field == "game" else "Kept" in page.text
