"""What a campaign can give a side. These rules are ours."""

from rulesdata.hive_war.loadout import Pick
from rulesdata.hive_war.pack import pack

ASSET_POINT, CHOICE_OF_ROLE, TUNNELS = "asset-point", "choice-of-role", "tunnels"
IN_SHORT = {
    ASSET_POINT: "an Asset Point",
    CHOICE_OF_ROLE: "the choice of role",
    TUNNELS: "a free Sewer Access Point",
}
FROM_THE_TUNNELS = "sewer-access-point"
"""The asset that winning the tunnels below gives free."""


def why_free(pick: Pick) -> list[str]:
    """For a list of a pick's details."""
    if not pick.free:
        return []
    return ["free from the campaign" if pick.slug in pack().assets else "free"]
