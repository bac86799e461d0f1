"""What an organiser sets: the settings, the rulings, the factions and the rounds."""

import datetime
from collections.abc import Mapping
from typing import Any

from django.db.models import Max

from battles.campaigns.models import Campaign, Deed, Entrant, Faction, Fixture, Round
from battles.campaigns.opening.services import relabel
from battles.campaigns.running.presets import PRESETS
from battles.campaigns.running.services import require_one_game
from battles.campaigns.writing import Turn
from battles.theatres.base import theatres
from hivewar_site.accounts.names import name_key
from hivewar_site.writes import Refused, Stale
from rulesdata.schema import Frozen

MOST_ROUNDS = 100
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


def change_settings(turn: Turn, values: Mapping[str, Any], seen: int) -> None:
    campaign = turn.campaign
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
        turn.note(f"changed {', '.join(words)}.")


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


def change_switches(turn: Turn, slug: str, switches: Frozen, seen: int) -> None:
    campaign, theatre = turn.campaign, theatres()[slug]
    if seen != campaign.version:
        raise Stale(OVERTAKEN)
    if switches != switches_of(campaign, slug):
        chosen = switches.model_dump(mode="json", exclude_defaults=True)
        _save(campaign, {"switches": campaign.switches | {slug: chosen}})
        turn.note(f"changed the rulings for {theatre.name} battles that are yet to open.")


def _save(campaign: Campaign, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        setattr(campaign, key, value)
    campaign.version += 1
    campaign.save(update_fields=[*values, "version"])


def add_faction(turn: Turn, name: str) -> None:
    _require_new_name(turn.campaign, name)
    taken = set(turn.campaign.factions.values_list("position", flat=True))
    turn.campaign.factions.create(name=name, position=min(set(range(len(taken) + 1)) - taken))
    turn.note(f"added the {name} faction.")


def rename_faction(turn: Turn, pk: int, name: str, seen: str) -> None:
    faction = _faction(turn, pk)
    if faction.name == name:
        return
    if faction.name != seen:
        raise Stale(OVERTAKEN)
    _require_new_name(turn.campaign, name, but=pk)
    turn.note(f"renamed the {faction} faction to {name}.")
    faction.name = name
    faction.save()


def factions_in_use(campaign: Campaign) -> set[int | None]:
    entrants = Entrant.objects.filter(fixture__campaign=campaign)
    return {
        key
        for rows in (campaign.members, campaign.deeds, entrants)
        for key in rows.order_by().values_list("faction", flat=True).distinct()
    }


def remove_faction(turn: Turn, pk: int) -> None:
    """Any districts that it started with become nobody's."""
    faction = _faction(turn, pk)
    if pk in factions_in_use(turn.campaign):
        raise Refused(f"{faction} has players or a part in the records, so it stays.")
    turn.note(f"removed the {faction} faction.")
    faction.delete()


def _faction(turn: Turn, pk: int) -> Faction:
    faction = turn.campaign.factions.filter(pk=pk).first()
    if faction is None:
        raise Stale("That faction has been removed.")
    return faction


def _require_new_name(campaign: Campaign, name: str, but: int = 0) -> None:
    names = campaign.factions.exclude(pk=but).values_list("name", flat=True)
    if name_key(name) in map(name_key, names):
        raise Refused(f"There is already a faction called {name}.")


def add_round(turn: Turn) -> None:
    """It follows the last, for as long and at the same limit."""
    last = turn.campaign.rounds.last() or Round(number=0)
    if last.number >= MOST_ROUNDS:
        raise Refused(f"A campaign holds at most {MOST_ROUNDS} rounds.")
    added = Round(campaign=turn.campaign, number=last.number + 1, points_limit=last.points_limit)
    if last.starts and last.ends:
        preset = PRESETS.get(turn.campaign.preset)
        is_one_day = preset is not None and not preset.days
        added.starts = last.ends + datetime.timedelta(0 if is_one_day else 1)
        added.ends = added.starts + (last.ends - last.starts)
    added.save()
    turn.note(f"added {added}.")


def change_round(turn: Turn, pk: int, values: Mapping[str, Any], seen: int) -> None:
    found = _round(turn, pk)
    if seen != found.version:
        raise Stale(OVERTAKEN)
    words = {"name": "name", "starts": "dates", "ends": "dates", "points_limit": "points limit"}
    changed = dict.fromkeys(words[key] for key in values if getattr(found, key) != values[key])
    if changed:
        turn.campaign.rounds.filter(pk=pk).update(**values, version=seen + 1)
        turn.note(f"changed the {' and '.join(changed)} of round {found.number}.")


def last_round_in_use(campaign: Campaign) -> int:
    """Those after it are empty, and can be renumbered without rewriting any history."""
    tables = campaign.fixtures.exclude(state=Fixture.State.CANCELLED, battle=None)
    deeds = campaign.deeds.filter(kind__in=(Deed.Kind.POINTS, Deed.Kind.HOLDER))
    paired = tables.aggregate(last=Max("round__number"))["last"]
    return max(paired or 0, deeds.aggregate(last=Max("round_number"))["last"] or 0)


def remove_round(turn: Turn, pk: int) -> None:
    campaign, found = turn.campaign, _round(turn, pk)
    if found.number <= last_round_in_use(campaign):
        raise Refused(f"The campaign has reached {found}, so it stays.")
    if campaign.rounds.count() == 1:
        raise Refused("A campaign needs at least one round.")
    found.fixtures.all().delete()
    found.delete()
    for later in campaign.rounds.filter(number__gt=found.number):
        later.number -= 1
        later.version += 1
        later.save()
    turn.note(f"removed {found}.")


def _round(turn: Turn, pk: int) -> Round:
    found = turn.campaign.rounds.filter(pk=pk).first()
    if found is None:
        raise Stale("That round has been removed.")
    return found
