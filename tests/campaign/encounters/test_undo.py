from campaign.characters.models import Character, CharacterSheet
from campaign.groups.changes import changing
from campaign.groups.models import Campaign


def everything(game):
    fight = game.fight
    living = CharacterSheet.objects.filter(archived=False)
    return (
        fight.state,
        fight.waiting,
        dict(living.values_list("key", "data")),
        Campaign.objects.get(pk=fight.campaign_id).clock,
    )


def test_undo_walks_back_through_every_step_of_a_fight(prepared):
    seen = []
    while prepared.fight.stage != "closed":
        seen.append(everything(prepared))
        prepared.enter()
        assert len(seen) < 300
    for before in reversed(seen):
        assert prepared.undo().status_code == 204
        assert everything(prepared) == before


def test_an_undone_line_stays_struck_through(game, owner):
    game.enter(die_attack="80")
    assert "Undo: Yrsa’s attack" in game.page().text
    game.undo()
    assert "Undone: Yrsa swings at Brute and misses." in game.page(owner).text


def test_a_question_asked_again_after_undo_has_a_new_id(game, owner):
    game.enter(die_attack="80").enter(die_attack="30", target=game["Yrsa"].key)
    first = game.page(owner)
    game.enter(owner).undo()
    assert game.page(owner).title == first.title
    assert first.press().status_code == 409


def test_undo_pressed_twice_on_one_page_takes_back_one_step(game):
    page = game.enter(die_attack="80").page()
    assert [page.send("undo").status_code for _ in range(2)] == [204, 409]
    assert game.fight.stage == "rounds"


def test_undo_keeps_a_later_edit_and_names_one_in_its_way(game, gm, dice):
    dice += [30, 70, 12, 2]
    game.enter()
    row = CharacterSheet.objects.get(key=game["Brute"].key)
    with changing(gm.viewer, "Brute learns to swim") as change:
        change.update(row, data=row.data | {"skills": row.data["skills"] | {"swim": 9}})
    assert game.undo().status_code == 204
    assert (game["Brute"].hit_points, game["Brute"].sheet.skills["swim"]) == (12, 9)

    dice += [30, 70, 12, 2]
    game.enter()
    row.refresh_from_db()
    with changing(gm.viewer, "Brute is healed") as change:
        change.update(row, data=row.data | {"condition": row.data["condition"] | {"wounds": []}})
    assert "“Brute is healed”" in game.undo().text


def test_undoing_added_foes_takes_them_away(game):
    game.dialog("foes/", order="3 raiders")
    assert Character.objects.filter(name__endswith="Raider", archived=False).count() == 3
    game.undo()
    assert len(game.fight.state["fighters"]) == 3
    assert not Character.objects.filter(name__endswith="Raider", archived=False).exists()
