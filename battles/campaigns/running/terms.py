"""A campaign's settings, and its rulings for each theatre."""

from collections.abc import Mapping
from typing import Any

from battles.campaigns.models import Campaign
from battles.campaigns.opening.services import relabel
from battles.campaigns.running.services import require_one_game
from battles.campaigns.writing import Writer
from battles.theatres.base import theatres
from hivewar_site.writes import Refused, Stale
from rulesdata.schema import Frozen

SETTINGS = {
    "name": "the name",
    "description": "the description",
    "visibility": "who can see the campaign",
    "theatres": "the theatres",
    "missions": "the missions",
    "win_points": "the points for a win",
    "draw_points": "the points for a draw",
    "loss_points": "the points for a loss",
    "bye_points": "the points for a bye",
    "challenge_cap": "the cap on challenges",
    "districts_remember": "whether districts keep their ruins",
    "districts_worsen": "whether fighting worsens a district",
}
"""What the chronicle calls each."""
OVERTAKEN = "Someone has just changed this. What you typed is still here: save again to keep it."


def change_settings(writer: Writer, values: Mapping[str, Any], seen: int) -> None:
    campaign = writer.campaign
    if seen != campaign.version:
        raise Stale(OVERTAKEN)
    changed = {key: value for key, value in values.items() if getattr(campaign, key) != value}
    if "theatres" in changed:
        _require_playable(campaign, changed["theatres"])
    if changed:
        words = [_change_words(campaign, key, value) for key, value in changed.items()]
        _save(campaign, changed)
        if changed.keys() & {"name", "visibility"}:
            relabel(campaign)
        writer.note(f"changed {', '.join(words)}.")


def _change_words(campaign: Campaign, key: str, value: Any) -> str:
    if type(value) is int or key == "name":
        return f"{SETTINGS[key]} from {getattr(campaign, key)} to {value}"
    return SETTINGS[key]


def _require_playable(campaign: Campaign, slugs: list[str]) -> None:
    require_one_game(slugs)
    game = theatres()[slugs[0]].game
    if game != theatres()[campaign.theatres[0]].game and campaign.fixtures.exists():
        raise Refused("Tables have been set, so the campaign keeps to its game.")
    if campaign.hive and not campaign.districts.filter(theatre__in=slugs).exists():
        raise Refused("None of the hive's districts could be fought over in those theatres.")


def switches_of(campaign: Campaign, slug: str) -> Frozen:
    usual: Frozen = theatres()[slug].terms.blank.switches
    return usual.model_validate(campaign.switches.get(slug, {}))


def change_switches(writer: Writer, slug: str, switches: Frozen, seen: int) -> None:
    campaign, theatre = writer.campaign, theatres()[slug]
    if seen != campaign.version:
        raise Stale(OVERTAKEN)
    if switches != switches_of(campaign, slug):
        chosen = switches.model_dump(mode="json", exclude_defaults=True)
        _save(campaign, {"switches": campaign.switches | {slug: chosen}})
        writer.note(f"changed the rulings for {theatre.name} battles that are yet to open.")


def _save(campaign: Campaign, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        setattr(campaign, key, value)
    campaign.version += 1
    campaign.save(update_fields=[*values, "version"])
