"""Raises a hive, and changes its districts."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import F

from battles.campaigns.hive.generator import SIZES, generate
from battles.campaigns.hive.kinds import hooks_of, kinds_of
from battles.campaigns.models import Campaign, Deed, District, Fixture
from battles.campaigns.writing import Writer, current_round_number
from battles.table.chance import plain_seed
from hivewar_site.writes import Refused, Stale

FORMAT = 1


def is_fought_over(campaign: Campaign) -> bool:
    tables = campaign.fixtures.exclude(state=Fixture.State.CANCELLED)
    return tables.filter(district__isnull=False).exists()


def raise_hive(campaign: Campaign, seed: str, size: str = "medium", name: str = "") -> None:
    """Replaces any hive that it has. Call it in a transaction, once the factions exist."""
    if size not in SIZES:
        raise Refused("A hive is small, medium or large.")
    if not (kinds := kinds_of(campaign.theatres)):
        raise Refused("None of this campaign's theatres has districts to fight over.")
    if is_fought_over(campaign):
        raise Refused("A table already names one of this hive's districts, so the hive must stay.")
    factions, seed = list(campaign.factions.all()), plain_seed(seed)
    plan = generate(seed, size, kinds, len(factions))
    campaign.fixtures.update(district=None)
    campaign.districts.all().delete()
    made = District.objects.bulk_create(
        District(
            campaign=campaign,
            name=site.name,
            kind=site.kind.key,
            theatre=site.kind.theatre,
            shape=site.shape._asdict(),
            first_holder=None if site.holder is None else factions[site.holder],
            first_level=site.level,
            seed=f"{seed[:32]} {number}",
        )
        for number, site in enumerate(plan.sites, 1)
    )
    link = District.neighbours.through
    links = []
    for district, site in zip(made, plan.sites, strict=True):
        district.above = None if site.above is None else made[site.above]
        links += [link(from_district=district, to_district=made[each]) for each in site.neighbours]
    link.objects.bulk_create(links)
    District.objects.bulk_update(made, ["above"])
    campaign.hive = {"format": FORMAT, "seed": seed, "size": size, "name": name or plan.name}
    campaign.save(update_fields=["hive"])


def raise_anew(writer: Writer, seed: str, size: str, name: str) -> None:
    raise_hive(writer.campaign, seed, size, name)
    writer.note(f"raised {writer.campaign.hive['name']}.")


def rename_hive(writer: Writer, name: str) -> None:
    if not writer.campaign.hive:
        raise Refused("This campaign has no hive.")
    writer.campaign.hive["name"] = name
    writer.campaign.save(update_fields=["hive"])


@dataclass(frozen=True)
class Survey:
    """What an organiser says of a district. Other districts and factions are known by id."""

    name: str
    theatre: str
    kind: str
    first_holder: int | None
    first_level: int
    bonus: str
    neighbours: Collection[int]
    above: int | None


def edit_district(writer: Writer, district_id: int, seen: int, survey: Survey) -> None:
    district = _district(writer, district_id)
    if district.version != seen:
        raise Stale("This district has just been changed. Check it, then save again.")
    _check(writer.campaign, district, survey)
    was = set(district.neighbours.values_list("pk", flat=True))
    # Their forms list this district too.
    District.objects.filter(pk__in=was ^ set(survey.neighbours)).update(version=F("version") + 1)
    district.neighbours.set(survey.neighbours)
    old_name = district.name
    district.name, district.theatre, district.kind = survey.name, survey.theatre, survey.kind
    district.first_holder_id, district.first_level = survey.first_holder, survey.first_level
    district.bonus, district.above_id = survey.bonus, survey.above
    district.version += 1
    district.save()
    writer.note(
        f"changed {old_name}" + ("." if old_name == survey.name else f", now {survey.name}.")
    )


def _check(campaign: Campaign, district: District, survey: Survey) -> None:
    others = dict(campaign.districts.exclude(pk=district.pk).values_list("pk", "name"))
    hooks = hooks_of(survey.theatre)
    kind = hooks.district_kinds.get(survey.kind, survey.kind).lower()
    if survey.name.casefold() in {name.casefold() for name in others.values()}:
        raise Refused(f"Another district is already called {survey.name}.")
    if survey.first_level >= max(1, len(hooks.levels)):
        raise Refused(f"A district of this kind ({kind}) has no such level of ruin.")
    if survey.bonus and survey.bonus not in hooks.bonuses:
        raise Refused(f"That bonus means nothing in a district of this kind ({kind}).")
    if survey.above is not None and survey.kind not in hooks.tunnel_kinds:
        raise Refused(f"A district of this kind ({kind}) has no tunnels to run under another.")
    if not survey.neighbours:
        raise Refused("A district needs a neighbour, or nobody could reach it.")
    _check_faction(campaign, survey.first_holder)
    waiting = campaign.fixtures.filter(district=district, battle=None).exclude(
        state__in=(Fixture.State.CANCELLED, Fixture.State.FORFEITED)
    )
    if survey.theatre != district.theatre and waiting.exists():
        raise Refused("A table is waiting to fight here. Move it before changing the theatre.")


def hand_over(writer: Writer, district_id: int, faction_id: int | None, reason: str) -> None:
    _check_faction(writer.campaign, faction_id)
    writer.campaign.deeds.create(
        kind=Deed.Kind.HOLDER,
        by=writer.player,
        district=_district(writer, district_id),
        faction_id=faction_id,
        text=reason,
        round_number=current_round_number(writer.campaign),
    )


def _check_faction(campaign: Campaign, faction_id: int | None) -> None:
    if faction_id is not None and not campaign.factions.filter(pk=faction_id).exists():
        raise Stale("That faction is no longer in the campaign.")


def _district(writer: Writer, district_id: int) -> District:
    if (found := writer.campaign.districts.filter(pk=district_id).first()) is None:
        raise Stale("That district is no longer in the hive.")
    return found
