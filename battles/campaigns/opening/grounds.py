"""A district's battlefield, as the war has left it."""

from dataclasses import dataclass

from battles.campaigns.models import District
from battles.campaigns.rules.war import War
from battles.models import Battle, TerrainPiece
from battles.table.pieces import Piece
from battles.theatres.base import theatres
from battles.theatres.campaigning import Site
from battles.visibility import PIECE_COLUMNS


@dataclass(frozen=True)
class Battlefield:
    level_name: str
    """Such as "Rubble"; empty in a theatre with no scale of ruin."""
    table: tuple[int, int]
    pieces: tuple[Piece, ...]
    """As the next battle will find them, but for whatever its mission adds."""
    can_fall: dict[str, str]
    """Titles by piece's id."""


def ground_of(district: District, war: War) -> Battlefield:
    hooks, site = theatres()[district.theatre].campaigning, site_of(district, war)
    pieces = hooks.lay_out(site)
    return Battlefield(hooks.level_name(site.level), site.table, pieces, hooks.can_fall(pieces))


def level_of(district: District, war: War) -> int:
    fought = len(war.districts[district.pk].battles)
    return district.first_level + (fought if district.campaign.districts_worsen else 0)


def site_of(district: District, war: War) -> Site:
    theatre, ground = theatres()[district.theatre], war.districts[district.pk]
    hooks, table = theatre.campaigning, theatre.terms.blank.table
    remembers = district.campaign.districts_remember
    if remembers and (last := _last_with_a_map(district, ground.battles)):
        rows = TerrainPiece.objects.filter(battle=last[0]).values_list(*PIECE_COLUMNS)
        pieces, table = tuple(Piece(*row) for row in rows), last[1]
    else:
        pieces = hooks.first_map(district.seed, district.first_level)
    standing = hooks.after(pieces, ground.fallen) if remembers else pieces
    return Site(district.seed, level_of(district, war), standing, table)


def _last_with_a_map(district: District, battles: list[int]) -> tuple[int, tuple[int, int]] | None:
    mapped = Battle.objects.filter(
        theatre=district.theatre,
        pk__in=TerrainPiece.objects.filter(battle__in=battles).values("battle"),
    )
    tables = {pk: (w, d) for pk, w, d in mapped.values_list("pk", "table_width", "table_depth")}
    return next(((pk, tables[pk]) for pk in reversed(battles) if pk in tables), None)
