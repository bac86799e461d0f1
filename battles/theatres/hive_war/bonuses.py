"""What a campaign can give a side. These rules are ours."""

ASSET_POINT, CHOICE_OF_ROLE, TUNNELS = "asset-point", "choice-of-role", "tunnels"
FROM_THE_TUNNELS = "sewer-access-point"
"""The asset that winning the tunnels below gives free."""
