import pytest

from rosters.services.lifecycle import create_roster
from rosters.source.document import Details, Source, UnitFields

UNITS = (
    ("squad", UnitFields("Line Squad", "Troops", type_line="Infantry", keywords=("Line",))),
    ("mortar", UnitFields("Mortar <b>", type_line="Vehicle", keywords=("Ordnance Blast",))),
)


@pytest.fixture
def roster(owner):
    source = Source(Details("Ninth Cohort", points_limit=3000), typed=UNITS)
    return create_roster(owner=owner.player, source=source)
