from battles.theatres.hostile_battlefields.models import Setup
from battles.theatres.hostile_battlefields.play.conditions import Condition
from battles.theatres.hostile_battlefields.play.effects import EffectRoll
from battles.theatres.hostile_battlefields.tracker import phases
from battles.tracker.desk import BaseDesk
from rulesdata.hostile_battlefields.pack import pack
from tests.battles.tabletop import text_of
from tests.hostile_battlefields.tabletop import begin


def roll(seat, slug, who="", *dice, turn=1, number=1):
    return seat.tap("effect", turn=turn, roll=slug, target=f"{number}:{who}", dice=dice)


def page(seat):
    return text_of(seat.get("hostile_battlefields:play"))


def due(seat, slug):
    view = seat.view
    cards = phases.context(BaseDesk(view, view.game.turn, True))["cards"]
    [rows] = [each["rows"] for card in cards for each in card["rolls"] if each["roll"].slug == slug]
    return [row.name for row in rows if row.target]


def test_every_roll_of_every_effect_can_be_made_and_shown(owner):
    a, tall, _, lances = begin(owner, "the-dark-sentry")
    Setup.objects.update(effects=list(pack().effects))
    in_play = [each for each in pack().rolls.values() if each.phase != "setup"]
    for each in in_play:
        light = each.whom == "knights" or each.slug == "hull-breach-light"
        shared = each.whom == "table" or each.slug == "raining-fire"
        fields = {"roll": each.slug, "target": f"1:{'' if shared else lances if light else tall}"}
        a.play("effect", turn=1, **fields)
    made, shown = list(a.view.game.every(EffectRoll)), page(a)
    assert len(made) == len(in_play)
    assert all(each.outcome.text in shown for each in made if each.roll != "raining-fire")


def test_geology_tokens_outlast_the_round_and_swallow_a_titan_at_no_boosted_speed(owner):
    a, tall, *_ = begin(owner, "the-dark-sentry")
    for turn in (1, 2):
        roll(a, "strange-geology", tall, turn=turn)
        a.play("end-turn", turn=turn)
    assert 'Speed left 0"/2"' in page(a)
    assert "No movement left" not in page(a)
    roll(a, "strange-geology", tall, turn=3)
    assert "No movement left" in page(a)
    a.play("unit-count", turn=3, unit=tall, what="geology", value=0)
    assert a.view.game.condition(tall) == Condition()


def test_darkness_hides_a_target_until_it_fires_and_an_odd_roll_swaps_accuracy(owner):
    a, tall, quick, _ = begin(owner, "the-dark-sentry")
    shot = {"attacker": tall, "target": quick, "short_accuracy": 1, "long_accuracy": -1}
    a.play("aim", turn=1, inches=12, **shot)
    assert "+1 to hit" in page(a)
    a.play("aim", turn=1, inches=12.5, **shot)
    assert "Out of sight" in page(a)
    a.play("unit-flag", turn=1, unit=quick, what="fired", on="true")
    roll(a, "illusion-of-space", "", 3)
    assert "-1 to hit" in page(a)
    a.play("end-turn", turn=1)
    assert not a.view.game.condition(quick).fired


def test_the_helper_adds_what_the_tracker_remembers_of_the_target(owner):
    a, tall, quick, _ = begin(owner, "flooded-cities")
    roll(a, "hidden-depths", quick, 1)
    a.play("unit-flag", turn=1, unit=quick, what="vented", on="true")
    a.play("aim", turn=1, attacker=tall, target=quick, inches=9)
    assert "-2 to hit" in page(a)


def test_a_titan_burns_until_it_climbs_out_and_a_typed_roll_corrects(owner):
    a, tall, *_ = begin(owner, "volcanic-ground")
    assert "9 in 20 (45%)" in page(a)
    roll(a, "broken-earth", tall, 5, 6)
    assert due(a, "broken-earth-climb") == []
    roll(a, "broken-earth", tall, 5, 5)
    a.play("end-turn", turn=1)
    assert (due(a, "broken-earth"), due(a, "broken-earth-climb")) == (["Quick"], ["Tall"])
    roll(a, "broken-earth-climb", tall, 5, 6, turn=2)
    assert not a.view.game.condition(tall).burning


def test_one_die_of_raining_fire_serves_every_unit(owner):
    a, *_ = begin(owner, "volcanic-ground")
    roll(a, "raining-fire", "", 6)
    [made] = a.view.game.every(EffectRoll)
    hits = [made.outcome_for(each.profile).struck for each in a.view.details.engines]
    assert (hits, due(a, "raining-fire")) == ([False, True, True], [])


def test_fog_sets_a_sight_range_and_lightning_stops_when_its_strikes_are_spent(owner):
    a, tall, quick, _ = begin(owner, "beta-garmon-iii")
    roll(a, "poisonous-fog", quick, 1, 2, 3)
    assert a.view.game.condition(quick).sight == 12
    roll(a, "lightning-strikes", "", 1)
    roll(a, "lightning-strikes-test", tall, 3)
    assert due(a, "lightning-strikes-test") == ["Quick", "Lances"]
    roll(a, "lightning-strikes-test", quick, 4)
    assert due(a, "lightning-strikes-test") == []


def test_radiation_counts_each_activation_once(owner):
    a, tall, *_ = begin(owner, "alpha-garmon-ix")
    for number in (1, 1, 2):
        roll(a, "radiation-barrage", tall, number=number)
    assert a.view.game.condition(tall).shields_lost == 2


def test_taps_that_make_no_sense_are_refused(owner):
    a, tall, _, lances = begin(owner, "beta-garmon-ii")
    for refused, words in (
        (roll(a, "pitfalls", tall, 7), "cannot show 7"),
        (roll(a, "pitfalls", tall, 5), "one more die"),
        (roll(a, "pitfalls", lances, 1), "not for a unit like Lances"),
        (roll(a, "pitfalls", "nobody", 1), "not in this battle"),
        (roll(a, "hidden-depths", tall, 1), "not in use"),
        (roll(a, "nothing"), "No effect has that roll"),
        (a.tap("unit-count", turn=1, unit=tall, what="sludge", value=1), "No effect"),
        (a.tap("aim", turn=1, attacker=tall, target=tall, inches=3), "another unit"),
    ):
        assert words in str(refused.context["refusal"])
    assert a.view.entries[-1].happening.KIND == "start"
