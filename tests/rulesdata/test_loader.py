import pytest

from rulesdata.hive_war.schema import HiveWarPack
from rulesdata.hive_war.tables import derived_tables
from rulesdata.loader import PackError, load, pack_folder
from rulesdata.templatetags.rules import rule_plain, rule_text
from rulesdata.text import plain


@pytest.fixture
def load_edited(tmp_path):
    """Loads a copy of the Hive War pack, with the first of each `old` changed to its `new`."""

    def edit_and_load(*edits):
        texts = {f.name: f.read_text("utf-8") for f in pack_folder("hive-war").iterdir()}
        for old, new in edits:
            name = min(name for name, text in texts.items() if old in text)
            texts[name] = texts[name].replace(old, new, 1)
        for name, text in texts.items():
            (tmp_path / name).write_text(text, "utf-8")
        return load(tmp_path, HiveWarPack, derived_tables)

    return edit_and_load


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("cost = 2", "cost = ", "5-assets.toml: Invalid value"),
        ("cost = 2", 'cost = "two"', "assets.vox-relay-station.cost: Input should be"),
        ("cost = 2", "cost = 2\ncolour = 1", "assets.vox-relay-station.colour: Extra inputs"),
        ('slug = "ash"\n', "", "densities: record 1 has no slug"),
        ('slug = "ash"', 'slug = "inferno"', "inferno: this slug is used more than once"),
        ('slug = "streets"', 'slug = "ash"', "ash: this slug is used more than once"),
        ('slug = "fifth-turn"', 'slug = "ash"', "ash: this slug is used more than once"),
        ('slug = "jump-packs"', 'slug = "Jump packs"', "a slug is lower-case words"),
        ("[[ash]]", "[[cinders]]", "[[cinders]] links to no record"),
        ("[[ash]]", "[[ash]", "a link is malformed"),
        ("{centreline_gap}", "{gap}", "street-by-street: {gap} is not one of its fields"),
        ("{awards.1.vp}", "{awards.7.vp}", "{awards.7.vp} is not one of its fields"),
        ('concerns = ["footprint"]', 'concerns = ["plinth"]', "it concerns plinth"),
        ('table = "terrain-effects"', 'table = "x"', "x is not among the pack's tables"),
        ('map = "dawn-of-war"', 'map = "x"', "x is not among the pack's maps"),
        ('category = "armoury"', 'category = "x"', "x is not among the pack's categories"),
        ('section = "sight"', 'section = "x"', "x is not among the pack's sections"),
        ('{ slug = "giant-killer"', '{ slug = "x"', "x is not among the pack's rules"),
        (', "Unhurt"', "", "every row needs 4 cells"),
        ('switch = "repeat_assets"', "", "switch and alternative go together"),
        ("asset_bands = [", 'name = "x"\nasset_bands = [', "name is already set"),
    ],
)
def test_a_fault_is_named(load_edited, old, new, fault):
    with pytest.raises(PackError) as raised:
        load_edited((old, new))
    assert fault in str(raised.value)


def test_faults_are_named_together(load_edited):
    with pytest.raises(PackError) as raised:
        load_edited(("[[ash]]", "[[cinders]]"), ('map = "dawn-of-war"', 'map = "x"'))
    assert len(raised.value.faults) == 2


def test_one_edit_reaches_every_place_that_shows_it(load_edited):
    edited = load_edited(
        ("centreline_gap = 12", "centreline_gap = 15"),
        ("asset_bonus = 2", "asset_bonus = 7"),
        ('name = "Ash"', 'name = "Cinders"'),
    )
    assert '15" of the centreline' in edited.missions["street-by-street"].setup[2]
    assert edited.tables["density-levels"].rows[0][3] == "+7"
    assert plain(edited.steps["choose-density"].text).startswith("Agree on Cinders, Rubble")


def test_wrapped_lines_are_joined(load_edited):
    assert "\\n" not in load_edited().model_dump_json()


TEXT = "<b> & [[hive-war/city-ruin|a <ruin>]]."


def test_rule_text_links_and_escapes():
    link = '<a href="/rules/hive-war/city-ruin/">a &lt;ruin&gt;</a>'
    assert rule_text(TEXT) == f"&lt;b&gt; &amp; {link}."


def test_rule_plain_leaves_escaping_to_the_template():
    assert rule_plain(TEXT) == "<b> & a <ruin>."
    assert not hasattr(rule_plain(TEXT), "__html__")
