"""Campaign imports, photos and rule packs."""

import io
from functools import cache

import pytest
from PIL import Image

from battles.campaigns.files.reading.grids import Unreadable
from battles.campaigns.files.reading.known import Known
from battles.campaigns.files.reading.plan import plan_of
from battles.campaigns.files.reading.rows import contents_of
from battles.reports.images import FORMATS, SMALL, BadPhoto, develop
from rulesdata.fortifications import pack as fortifications
from rulesdata.hive_war import pack as hive_war
from rulesdata.hostile_battlefields import pack as hostile_battlefields
from rulesdata.loader import PackError, load, pack_folder
from rulesdata.terrain_40k import pack as terrain_40k
from rulesdata.text import plain, spans
from rulesdata.zone_mortalis import pack as zone_mortalis
from tests.campaigns.test_files_reading import CLEAN, MEMBERS, ROUNDS, workbook
from tests.damaged import kit

KNOWN = Known(
    {"hw": "Hive War"}, MEMBERS, {"7": "Loyalist"}, ROUNDS, {"hw/one": "Street by Street"},
    {"3": "The Sump"}, {3: "hw"},
)  # fmt: skip
LOOSE = (
    "Player;Faction\nAnn Lee;Loyalist\nCy Dunn;Traitor\n\n"
    "Round;Date;Player;Opponent;Result;Mission;District\n"
    "Week 1;14 Mar 26;Ann Lee;Bob;Won 12-8;Street by Street;The Sump\n"
    "2;02/04/2026;Cy Dunn & Bob Ray;Ann Lee & Zoë Marsh;Draw;;\n"
)
PACKS = (hive_war, zone_mortalis, hostile_battlefields, fortifications, terrain_40k)


@cache
def campaign_files(kind):
    if kind == "csv":
        return [CLEAN.encode(), LOOSE.encode()]
    return [workbook(Results=[row.split(",") for row in CLEAN.splitlines()])]


def assert_planned_or_refused(data, random):
    with kit.or_refused(Unreadable):
        contents = contents_of(data)
        asked = plan_of(contents, KNOWN, {}).questions
        answers = {each.key: random.choice(list(each.options)) for each in asked}
        plan = plan_of(contents, KNOWN, answers)
        for sentence in (*plan.problems, *plan.notes, *(each.text for each in asked)):
            kit.assert_clear(sentence)
        assert b"\0" not in "".join(plan.names.values()).encode()
        for each in plan.additions:
            assert {*each.game.a, *each.game.b} <= plan.names.keys()
            assert all(0 <= score <= 99_999 for score in each.game.scores or ())


@kit.seeded(250)
def test_a_campaign_csv(random):
    assert_planned_or_refused(kit.any_file(random, random.choice(campaign_files("csv"))), random)


@kit.seeded(40)
def test_a_campaign_workbook(random):
    assert_planned_or_refused(kit.archive(random, campaign_files("xlsx")[0]), random)


@cache
def photo(kind):
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.radial_gradient("L").resize((24, 16)).convert("RGB").save(file, kind, exif=exif)
    return file.getvalue()


@pytest.mark.filterwarnings("ignore:::PIL")
@kit.seeded(150)
def test_a_photo(random):
    with kit.or_refused(BadPhoto):
        developed = develop(io.BytesIO(kit.raw(random, photo(random.choice(FORMATS)))))
        assert Image.open(io.BytesIO(developed.small)).size == developed.small_size
        assert max(developed.small_size) <= SMALL


@kit.seeded(25)
def test_a_rule_pack(tmp_path_factory, random):
    module, folder = random.choice(PACKS), tmp_path_factory.mktemp("pack")
    sound = module.pack()
    files = sorted(pack_folder(sound.slug).glob("*.toml"))
    spoilt = random.choice(files)
    for file in files:
        data = file.read_bytes()
        (folder / file.name).write_bytes(kit.any_file(random, data) if file == spoilt else data)
    with kit.or_refused(PackError):
        pack = load(folder, type(sound), getattr(module, "derived_tables", lambda pack: ()))
        assert len({each.slug for each in pack.records()}) == len(list(pack.records()))


@kit.seeded(100)
def test_a_packs_links(random):
    written = kit.text(random, "See [[hive-war/ruins|the ruins]] and [[hive-war/ash|Ash]].")
    assert "".join(span.words for span in spans(written)) == plain(written)
