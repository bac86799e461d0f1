"""What holding districts is worth in one battle."""

from collections.abc import Mapping

from battles.campaigns.models import District
from battles.campaigns.rules.war import War
from battles.theatres.campaigning import TUNNELS, Campaigning


def bonuses_in(
    district: District, war: War, hooks: Campaigning, factions: Mapping[str, int | None]
) -> dict[str, list[str]]:
    """Slugs by side's letter. A side has each bonus once, however many districts give it."""
    near = (district, *district.neighbours.all())
    offered = [(war.districts[each.pk].holder, each.bonus) for each in near]
    below = (war.districts[each.pk] for each in District.objects.filter(above=district))
    offered += [(ground.holder, TUNNELS) for ground in below if ground.was_won]
    return {
        letter: sorted(
            {slug for holder, slug in offered if holder and holder == faction and hooks.bonus(slug)}
        )
        for letter, faction in factions.items()
    }
