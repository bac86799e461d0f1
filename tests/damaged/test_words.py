"""Short things that players type. Lengths, coordinates and rolls are in `test_forms.py` too."""

from battles.maps.forms import GenerateForm, PointsForm
from battles.table.chance import Chance
from battles.theatres.fortifications.planner.forms import DatafaxForm
from rulesdata.fortifications.documents import dump_datafax, load_datafax
from rulesdata.fortifications.odds import Penetration, covers
from rulesdata.fortifications.structures import Datafax
from tests.damaged import kit

DATAFAX = {
    "name": "Pillbox", "points": "50", "armour": "12", "width": "4.5", "depth": "3",
    "locations": "1-2 Door 10/9\n3+ Wall 14", "damage_chart": "1-5 Shaken\n6 It falls",
}  # fmt: skip


def assert_errors_clear(form):
    for sentences in form.errors.values():
        for sentence in sentences:
            kit.assert_clear(sentence)


@kit.seeded(150)
def test_a_sum_of_dice(random):
    with kit.or_refused(ValueError):
        read = Penetration.parse(kit.text(random, "8+2D6+d12"))
        assert Penetration.parse(str(read)) == read
        assert 0 <= read.reaches(14) <= 1


@kit.seeded(50)
def test_a_charts_scores(random):
    assert covers(kit.text(random, random.choice(("2-4", "6+"))), 3) in (True, False)


@kit.seeded(80)
def test_a_datafax(random):
    name = random.choice(list(DATAFAX))
    typed = DATAFAX | {name: kit.value(random, DATAFAX[name])}
    form = DatafaxForm({f"datafax-{key}": each for key, each in typed.items()}, datafax=Datafax())
    assert_errors_clear(form)
    if form.is_valid():
        datafax = form.datafax()
        assert load_datafax(dump_datafax(datafax)) == datafax


@kit.seeded(100)
def test_a_coordinate(random):
    form = PointsForm({"from_x": kit.value(random, "12.5"), "from_y": "3"}, table=(72, 48))
    assert_errors_clear(form)
    assert 0 <= (form.point("from") or (0, 0))[0] <= 72


@kit.seeded(50)
def test_a_seed(random):
    form = GenerateForm({"seed": kit.value(random, "ash-gate-12")})
    assert_errors_clear(form)
    if form.is_valid():
        seed = form.cleaned_data["seed"]
        assert Chance(seed).whole(1, 10**6) == Chance(seed).whole(1, 10**6)
