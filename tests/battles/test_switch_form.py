import pytest

from battles.theatres.hive_war.switch_form import SwitchesForm
from rulesdata.hive_war.switches import Switches

ALL_CHANGED = Switches(
    base_asset_points=0,
    later_assets=True,
    inferno_category="unlimited",
    repeat_stratagems=True,
    repeat_assets=False,
    role_assets="anybody",
    sudden_death_bonus=3,
    collapsed_ruins_score=True,
    effect_wording="appendix",
)


def test_every_switch_has_a_field():
    assert set(SwitchesForm.base_fields) == set(Switches.model_fields)


@pytest.mark.parametrize("switches", [Switches(), ALL_CHANGED])
def test_a_form_sent_back_untouched_gives_the_same_switches(switches):
    shown = SwitchesForm(initial=switches.model_dump())
    sent = {
        f.name: str(f.value()) for f in shown if f.value() is not None and f.value() is not False
    }
    form = SwitchesForm(sent)
    assert form.is_valid()
    assert form.switches() == switches


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("base_asset_points", "100"),
        ("base_asset_points", "NaN"),
        ("sudden_death_bonus", "-1"),
        ("role_assets", "somebody"),
    ],
)
def test_a_bad_value_is_an_error_on_its_field(name, value):
    assert list(SwitchesForm({name: value}).errors) == [name]
