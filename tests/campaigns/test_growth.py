from pathlib import Path


def test_no_page_asks_more_of_the_database_as_battles_are_added(owner, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    from benchmarks.campaign import actions, queries_of
    from benchmarks.season import season

    def counts(battles):
        campaign = season(owner.player, 6, battles)
        assert campaign.fixtures.filter(battle__results__status="confirmed").count() == battles
        found = actions(owner, owner.player, campaign)
        return {name: queries_of(action) for name, action in found.items()}

    assert counts(30) == counts(120)
