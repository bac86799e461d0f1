from django.urls import reverse

from battles.campaigns import demo
from battles.campaigns.ledger import war_of
from battles.campaigns.models import Campaign, Deed
from battles.models import Result


def test_the_demo_is_a_campaign_in_mid_season(owner):
    demo.load(owner.player)
    demo.load(owner.player)
    campaign = Campaign.objects.get()
    war = war_of(campaign)
    assert [record.games for record in war.members.values()] == [3] * 12
    others = [member.player for member in campaign.members.exclude(player=owner.player)]
    assert [each.is_example and each.name.startswith("Example") for each in others] == [True] * 11
    played = campaign.fixtures.filter(round__number__lte=3)
    assert {fixture.theatre for fixture in played} == {"hive-war", "zone-mortalis"}
    assert war.captures
    (ground,) = (each for each in war.districts.values() if each.fallen)
    assert played.filter(battle__pieces__piece_id__in=ground.fallen).exists()
    assert campaign.fixtures.filter(round__number=4).count() == 6

    waiting, disputed = (Result.objects.get(status=each) for each in ("reported", "disputed"))
    assert waiting.battle.seats.get(player=owner.player).side.letter != waiting.reported_by
    assert not disputed.battle.seats.filter(player=owner.player).exists()
    assert {Deed.Kind.POST, Deed.Kind.POINTS} <= {deed.kind for deed in campaign.deeds.all()}
    for page in ("overview", "rounds", "hive", "standings", "chronicle", "charts", "export"):
        url = reverse(f"campaigns:{page}", args=[campaign.public_id])
        assert owner.get(url, follow=True).status_code == 200
