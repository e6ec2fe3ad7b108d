from campaign.downtime.outlook import Outlook
from campaign.downtime.world import World
from tests.support.planning import text


def test_a_forecast_leaves_today_as_it_is(planner, gm, owner, yrsa):
    planner.give(yrsa, 500)
    planner.add(owner, yrsa, "train", subject="ride", way=f"instruction/{planner.contact().key}")
    outlook = Outlook(World(gm.viewer.campaign))
    assert outlook.ahead.diaries[yrsa.key].outcomes
    today = outlook.world.party[yrsa.key]
    assert (today.plan, today.purse, today.body.figure.sheet) == (planner.plan(yrsa), 500, planner.figure(yrsa).sheet)


def test_a_preview_can_run_to_the_first_finishing_date(planner, gm, owner, yrsa):
    planner.add(owner, yrsa, "travel", days=3)
    assert "Advance 3 days" in text(gm.get(planner.url("preview-advance"), {"until": "finish"}))
    assert "The first finishing date (3 days)" in text(gm.get(planner.url("preview-advance"), {"days": "x"}))
