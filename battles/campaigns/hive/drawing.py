"""A campaign's hive as a picture, for the screen and for print."""

from collections import defaultdict

from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from battles.campaigns.hive.colours import letters_of
from battles.campaigns.hive.kinds import hooks_of, look_of
from battles.campaigns.hive.picture.marks import Banner
from battles.campaigns.hive.picture.plate import Moment, Plate, Room, plate_svg
from battles.campaigns.hive.shapes import Shape
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign, District, Fixture
from battles.campaigns.rules.war import War


def hive_svg(
    campaign: Campaign,
    war: War | None = None,
    round_number: int | None = None,
    *,
    links: bool = False,
) -> SafeString:
    """The hive in a round, by default the latest. Empty for a campaign with no hive.

    It is a whole upright plate in the A series' proportions, with its own title and key.
    """
    if not campaign.hive:
        return mark_safe("")
    atlas = Atlas(campaign, war or war_of(campaign))
    number = atlas.last if round_number is None else round_number
    return atlas.svg({number: atlas.moment(number)}, number, links=links)


class Atlas:
    """The hive through the war, read in a fixed number of queries."""

    def __init__(self, campaign: Campaign, war: War) -> None:
        self.campaign, self.war = campaign, war
        self.districts = [each for each in campaign.districts.all() if each.pk in war.districts]
        self.factions = {faction.pk: faction for faction in campaign.factions.all()}
        letters = letters_of([faction.name for faction in self.factions.values()])
        self.banners: dict[int | None, Banner] = {
            faction.pk: Banner(faction.name, letter, faction.swatch)
            for faction, letter in zip(self.factions.values(), letters, strict=True)
        }
        self.neighbours = defaultdict[int, set[int]](set)
        links = District.neighbours.through.objects.filter(from_district__campaign=campaign)
        for a, b in links.values_list("from_district", "to_district"):
            self.neighbours[a].add(b)
        self.contested = defaultdict[int, set[int]](set)
        tables = campaign.fixtures.filter(state=Fixture.State.SET).order_by().distinct()
        for number, district in tables.values_list("round__number", "district"):
            self.contested[number].add(district)
        self.last = max([*self.contested, *war.scenes])
        self.scales = {each.pk: hooks_of(each.theatre).levels for each in self.districts}

    def moment(self, number: int) -> Moment:
        scene, worsen = self.war.scene(number), self.campaign.districts_worsen
        levels = {
            each.pk: min(
                each.first_level + (scene.battles[each.pk] if worsen else 0),
                max(0, len(self.scales[each.pk]) - 1),
            )
            for each in self.districts
        }
        return Moment(
            f"Round {number}" if number else "Before the war",
            {each.pk: self.banners.get(scene.holders[each.pk]) for each in self.districts},
            levels,
            frozenset(self.contested.get(number, ())),
        )

    def url_of(self, district: District) -> str:
        return reverse("campaigns:district", args=[self.campaign.public_id, district.pk])

    def svg(self, moments: dict[int, Moment], shown: int, *, links: bool) -> SafeString:
        plate = self.plate(links=links)
        return mark_safe(plate_svg(plate, moments, shown) if plate else "")

    def plate(self, *, links: bool = False) -> Plate | None:
        """What no round changes. None where there is no hive to draw."""
        rooms = tuple(
            Room(
                each.pk,
                each.name,
                shape,
                look_of(each.theatre, each.kind),
                frozenset(self.neighbours[each.pk]),
                each.above_id,
                bool(each.bonus),
                self.url_of(each) if links else "",
            )
            for each in self.districts
            if (shape := Shape.read(each.shape))
        )
        if not (rooms and (hive := self.campaign.hive)):
            return None
        return Plate(
            hive.get("seed", ""),
            hive.get("name", "The hive"),
            self.campaign.name,
            rooms,
            tuple(self.banners.values()),
            max(self.scales.values(), key=len),
        )
