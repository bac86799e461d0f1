from tests.builder.conftest import PRIMARY, add_detachment, add_unit, draft, fresh


def test_a_started_roster_has_its_chart_detachment_and_allegiance(owner, roster):
    names = [node.entry.name for node in draft(roster).build.walk()]
    assert names[1:] == ["Crusade Force Organization Chart", "Allegiance", "Loyalist", PRIMARY]
    assert draft(roster).findings == []
    assert fresh(roster).army.allegiance == "Loyalist"
    add_unit(roster, "Captain")
    add_detachment(roster, "Tank")
    assert owner.get(roster.get_absolute_url()).context["draft"]
