"""A stored document that has been damaged is named as such, or is still fit to use."""

import json
import zlib
from functools import cache

import pytest
from django.urls import reverse

from battles.log_store import FORMAT, PLAY, _entry
from battles.score import Score, ScoreLine, dump_score, load_score
from battles.terrain.catalogue import catalogue_of
from battles.terrain.document import Tabletop, dump_piece, load_piece
from battles.theatres.hive_war.play.replay import REFEREE
from hivewar_site.stored import UnreadableDocument
from rosters.files import read_source
from rosters.models import Roster
from rosters.sheet import roster_part
from rosters.source.resolve import resolve
from rosters.source.stored import SOURCES
from rulesdata.army import dump_army, load_army
from rulesdata.fortifications import documents
from rulesdata.fortifications.structures import Datafax, Location
from rulesdata.hive_war.loadout import Loadout, Pick, dump_loadout, load_loadout
from tests.battles.skirmish import CITY, NOON, Skirmish
from tests.damaged import kit
from tests.damaged.sources import dump_source, load_source
from tests.fortifications.test_checks import built
from tests.rosters.samples import small_rosz, upload

DATAFAX = Datafax("Pillbox", locations=(Location("Door", 9, 8, "1"),), damage_chart=(("6", "x"),))
SCORE = Score((ScoreLine("A", 1, 3, "Ruins"), ScoreLine("B", None, 2, "Warlord")), "A")
LOADOUT = Loadout((Pick("1", "ammo-cache"),), (Pick("2", "booby-traps", free=True),))


@cache
def source():
    return read_source(small_rosz())


def drawn(tabletop):
    pieces = tabletop.fitted_to((48, 48)).pieces
    return catalogue_of("hive-war").layout_svg((48, 48), pieces, "A plan", (400, 400))


# The sound document, its reader, and the next step.
DOCUMENTS = {
    "source": (lambda: dump_source(source()), load_source, resolve),
    "army": (lambda: dump_army(resolve(source())), load_army, roster_part),
    "loadout": (lambda: dump_loadout(LOADOUT), load_loadout, dump_loadout),
    "score": (lambda: dump_score(SCORE), load_score, lambda score: score.totals),
    "layout": (Tabletop((72, 48), CITY).dump, Tabletop.load, drawn),
    "piece": (lambda: dump_piece(CITY[0]), load_piece, lambda piece: piece.outline),
    "datafax": (
        lambda: documents.dump_datafax(DATAFAX),
        documents.load_datafax,
        documents.dump_datafax,
    ),
    "structures": (
        lambda: documents.dump_structures([built("bunker", datafax=DATAFAX)]),
        documents.load_structures,
        documents.dump_structures,
    ),
}


@pytest.mark.parametrize("kind", DOCUMENTS)
@kit.seeded(40)
def test_a_stored_document(kind, random):
    sound, load, use = DOCUMENTS[kind]
    document = kit.tree(random, json.loads(json.dumps(sound())))
    with kit.or_refused(UnreadableDocument):
        assert use(load(document))


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_a_document_names_its_format_and_a_later_one_is_refused(kind):
    sound, load, _ = DOCUMENTS[kind]
    document = json.loads(json.dumps(sound()))
    with pytest.raises(UnreadableDocument, match="saved by another version"):
        if kind == "source":  # Its format stands on a line before the JSON.
            load(document, format=99)
        else:
            load(document | {"format": document["format"] + 1})


@kit.seeded(50)
def test_a_revisions_bytes(random):
    packed = SOURCES.pack(source())
    inside = zlib.compress(kit.raw(random, zlib.decompress(packed)))
    with kit.or_refused(UnreadableDocument):
        assert resolve(SOURCES.unpack(random.choice((inside, kit.raw(random, packed)))))


@cache
def skirmish():
    played = Skirmish()
    played.next_turn()
    return played


@kit.seeded(60)
def test_a_log_entry(random):
    entries = list(skirmish().entries)
    at = random.randrange(len(entries))
    happening = entries[at].happening
    data = kit.tree(random, happening.model_dump(mode="json"))
    row = (1, str(at), PLAY + happening.KIND, data, FORMAT, "A", "Player", NOON)
    with kit.or_refused(UnreadableDocument):
        entries[at] = _entry(row, REFEREE.happenings)
        assert REFEREE.replay(skirmish().brief, entries).turn >= 0


def test_the_page_says_which_document_is_damaged(owner):
    owner.post(reverse("rosters:import"), {"file": upload()})
    roster = Roster.objects.get()
    roster.revisions.update(source_document=b"x", army_document=b"x", stamp="another")
    owner.raise_request_exception = False

    page = owner.get(reverse("rosters:edit", args=[roster.public_id]))

    assert "This roster is damaged in the site" in page.text
    assert roster.name in owner.get(reverse("rosters:list")).text
