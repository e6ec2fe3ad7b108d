import pytest
from playwright.sync_api import expect

from campaign.characters.models import Character
from campaign.characters.operations import add_character
from campaign.encounters.operations import create, direct
from campaign.groups.access import Viewer
from campaign.groups.changes import changing
from campaign.groups.models import Campaign, Membership, User
from rules.brandonquest.catalogue import SHIPPED
from rules.brandonquest.combat.aftermath import EndFight
from rules.brandonquest.combat.commands import Begin, Join, Put
from rules.brandonquest.sheet import CHARACTERISTICS, Condition, Item, KnownSpell, Sheet, Wound
from rules.field import Point
from tests.support.browser.checks import assert_accessible, assert_fits
from tests.support.browser.evening import go_on
from tests.support.browser.pressing import choose, pick
from tests.support.characters import figure

pytestmark = pytest.mark.slow

ORDINARY = dict.fromkeys(CHARACTERISTICS, 12)


class Table:
    """A GM, and the player of Yrsa: POW 16, with a broadsword, Bladesharp 2 and Heal 3."""

    def __init__(self):
        self.campaign = Campaign.objects.create(name="The Heron Marches")
        self.gm, self.owner = (
            Membership.objects.create(
                campaign=self.campaign, user=User.objects.create(username=name), name=name, role=role, dice="own"
            )
            for name, role in (("Gm", "gm"), ("Owner", "player"))
        )
        sheet = Sheet(
            characteristics=ORDINARY | {"POW": 16, "DEX": 18},
            skills={"1h-sword-attack": 20},
            cult="river-mother",
            items=[Item("sword", "broadsword", place="right")],
            spells=[KnownSpell("one", "bladesharp", 2), KnownSpell("two", "heal", 3)],
        )
        self.yrsa = self.add("Yrsa", sheet, owner=self.owner)

    def add(self, name, sheet, **more):
        with changing(Viewer(self.gm), f"Made {name}") as change:
            return add_character(change, Character(campaign=self.campaign, name=name, **more), sheet)

    def fight(self, *foes, friends=()):
        viewer = Viewer(self.gm)
        fight = create(viewer, "The barrow", [each.key for each in (self.yrsa, *friends)])
        join = Join(tuple(foe.key for foe in foes), "foes", metres=0)
        direct(viewer, fight, join, newcomers=join.keys)
        direct(viewer, fight, Begin())
        return fight


@pytest.fixture
def table(transactional_db):
    return Table()


def turn_of(page, name):
    expect(page.locator("#turn-title")).to_contain_text(name)
    return page.locator("#turn")


def type_die(page, prompt, face):
    turn_of(page, prompt).locator("[data-die]").fill(face)
    page.keyboard.press("Enter")


@pytest.mark.rule("spell.bladesharp", "spell.heal", "spirit.overcome")
def test_she_casts_bladesharp_hits_with_it_heals_the_wound_and_overcomes_a_spirit(laptop, phone, table):
    raider = table.add("Raider", Sheet(characteristics=ORDINARY | {"DEX": 6}), is_foe=True)
    ghost = table.add("Ghost", Sheet("ghost", {"POW": 8, "INT": 8}), is_foe=True)
    fight = table.fight(raider, ghost)
    gm, player = laptop(table.gm.user, fight.get_absolute_url()), phone(table.owner.user, table.yrsa.get_absolute_url())
    player.get_by_role("link", name="Cast in the fight").click()
    log = gm.locator(".log-entry").first

    turn_of(gm, "Ghost").get_by_role("button", name="Pass").click()
    turn_of(player, "Yrsa")
    pick(player, "Cast", "Cast Bladesharp")
    choose(player, "then", "act")
    assert_accessible(player)
    player.locator("#die-casting").fill("80")  # POW 16 × 5, just
    player.keyboard.press("Enter")
    expect(log).to_contain_text("Yrsa casts Bladesharp 2")

    expect(player.locator("#die-attack")).to_be_visible()
    pick(player, "Attack", "Broadsword")
    expect(player.locator(".chance-parts")).to_contain_text("Bladesharp 2 +10")
    # It hits only because of the spell. The sword's 2 and the spell's 1 then make 3.
    unaided = figure(table.yrsa).skill("1h-sword-attack") + SHIPPED.weapons["broadsword"].uses[0].attack
    for die, face in (("attack", unaided + 10), ("location", 12), ("damage", 2)):
        player.locator(f"#die-{die}").fill(str(face))
    player.keyboard.press("Enter")
    type_die(gm, "Raider", "95")
    expect(log).to_contain_text("3 points to the chest")
    assert [wound.damage for wound in figure(raider).condition.wounds] == [3]

    turn_of(gm, "Raider").get_by_role("button", name="Pass").click()
    turn_of(gm, "The round is done").get_by_role("button", name="Next round").click()
    turn_of(gm, "Ghost").get_by_role("button", name="Pass").click()
    turn_of(player, "Yrsa")
    pick(player, "Cast", "Cast Heal")
    choose(player, "target", raider.key)
    choose(player, "then", "act")
    expect(player.get_by_role("radio", name="Chest")).to_be_checked()
    assert_fits(player)
    player.locator("#die-casting").fill("50")
    player.keyboard.press("Enter")
    type_die(player, "Resistance", "20")
    expect(log).to_contain_text("The chest mends by 3")
    assert figure(raider).condition.wounds == ()

    expect(player.locator("#die-attack")).to_be_visible()
    pick(player, "Attack", "Attack in spirit combat")
    expect(player.locator(".chance-total")).to_contain_text("55%")  # 16 − 2 − 3 magic points, × 5
    player.locator("#die-attack").fill("01")
    player.keyboard.press("Enter")
    type_die(gm, "Spirit defence", "90")
    expect(log).to_contain_text("Yrsa overcomes Ghost")
    assert figure(ghost).condition.overcome


@pytest.mark.rule("spell.heal")
def test_from_her_sheet_she_picks_a_wound_on_the_figure(laptop, phone, table):
    wounds = [Wound("arm", "left-arm", 3, 3, healed_by=2), Wound("leg", "right-leg", 2, 2)]
    ketil = table.add("Ketil", Sheet(characteristics=ORDINARY, condition=Condition(wounds=wounds)))
    gm = laptop(table.gm.user, table.yrsa.get_absolute_url())
    player = phone(table.owner.user, table.yrsa.get_absolute_url())
    dialog = player.get_by_role("dialog")

    player.get_by_role("button", name="Cast Heal 3").click()
    expect(dialog.get_by_role("radio", name="Right leg, 2 points: adds 2")).to_be_checked()
    dialog.locator(".wound-pick[data-location=left-arm]").click()
    expect(dialog.locator(".wound-pick.is-picked")).to_have_attribute("data-location", "left-arm")
    dialog.get_by_label("Points").first.select_option("2")
    expect(dialog.get_by_role("status")).to_contain_text("only a larger one adds to it")
    dialog.get_by_label("Points").first.select_option("3")
    expect(dialog.get_by_role("radio", name="Left arm, 3 points, has had 2: adds 1")).to_be_checked()
    assert_accessible(player)
    dialog.get_by_role("button", name="Cast", exact=True).click()
    expect(dialog.get_by_label("Casting: Yrsa")).to_be_focused()
    player.keyboard.type("40\n")
    expect(dialog).to_contain_text("The left arm mends by 1")
    assert figure(ketil).hit_points == 8

    dialog.get_by_role("button", name="Cast again").click()
    dialog.get_by_label("Spell").select_option("bladesharp")
    expect(dialog).to_contain_text("+10 to attack")
    dialog.get_by_label("Your own d100").fill("40")
    player.keyboard.press("Enter")
    dialog.get_by_role("button", name="Done").click()
    expect(player.locator("#magic-points")).to_contain_text("11 / 16")
    expect(player.locator("#weapons")).to_contain_text("Bladesharp 2: attack +10")
    assert_fits(player)
    assert_accessible(gm)
    gm.get_by_role("button", name="End Bladesharp 2").click()
    expect(player.locator("#weapons")).not_to_contain_text("Bladesharp")


@pytest.mark.rule("divine.intervention")
def test_the_fight_page_opens_the_call_the_ruling_and_the_casting(laptop, phone, table):
    fight = table.fight(table.add("Raider", Sheet(characteristics=ORDINARY), is_foe=True))
    gm, player = laptop(table.gm.user, fight.get_absolute_url()), phone(table.owner.user, fight.get_absolute_url())

    player.get_by_role("button", name="Call on the god").click()
    player.get_by_label("What is asked").fill("Flood the barrow")
    player.get_by_role("button", name="Call", exact=True).click()
    expect(player.get_by_role("dialog")).to_be_hidden()
    type_die(player, "Intervention", "04")
    gm.get_by_role("button", name="Answer").click()
    expect(gm.get_by_label("POW that the god takes")).to_have_value("4")
    gm.get_by_label("Your answer").fill("The river comes in.")
    assert_accessible(gm)
    gm.get_by_role("dialog").get_by_role("button", name="Answer").click()
    expect(player.locator(".log-entry").first).to_contain_text("The river comes in.")

    direct(Viewer(table.gm), fight, EndFight())
    gm.get_by_role("button", name="Yrsa casts…").click()
    expect(gm.get_by_role("dialog")).to_contain_text("60%")  # POW 16 − 4, × 5
    gm.get_by_label("Your own d100").fill("60")
    gm.keyboard.press("Enter")
    expect(gm.get_by_role("dialog")).to_contain_text("Yrsa casts Bladesharp 2")


@pytest.mark.rule("spell.heal", "spirit.exchange")
def test_an_archer_shoots_holds_off_a_spirit_and_is_healed_by_a_friend(laptop, phone, table):
    gear = [Item("bow", "shortbow", place="both"), Item("quiver", "arrows", count=10, place="belt")]
    hurt = Condition(wounds=[Wound("leg", "right-leg", 2, 2)])
    sheet = Sheet(characteristics=ORDINARY | {"DEX": 21}, skills={"bow-attack": 50}, items=gear, condition=hurt)
    tam = table.add("Tam", sheet, owner=table.owner)
    raider = table.add("Raider", Sheet(characteristics=ORDINARY | {"DEX": 6}), is_foe=True)
    ghost = table.add("Ghost", Sheet("ghost", {"POW": 8, "INT": 8}), is_foe=True)
    fight = table.fight(raider, ghost, friends=[tam])
    direct(Viewer(table.gm), fight, Put(raider.key, Point(2000, 0)))
    gm, player = laptop(table.gm.user, fight.get_absolute_url()), phone(table.owner.user, fight.get_absolute_url())
    log = gm.locator(".log-entry").first

    turn_of(player, "Tam")
    pick(player, "Attack", "Shoot shortbow")
    choose(player, "target", raider.key)
    choose(player, "then", "defend")
    go_on(player, "Tam", attack="20", location="12", damage="2")
    expect(log).to_contain_text("Tam shoots Raider: 2 points to the chest")
    assert [item.count for item in figure(tam).sheet.items] == [1, 9]

    turn_of(gm, "Ghost")
    pick(gm, "Attack", "Attack in spirit combat")
    choose(gm, "target", tam.key)
    choose(gm, "then", "defend")
    go_on(gm, "Ghost", attack="30")
    player.get_by_role("button", name="Only endure").tap()
    type_die(player, "Spirit defence", "05")
    expect(log).to_contain_text("Ghost reaches for Tam, who holds firm")

    turn_of(player, "Yrsa")
    pick(player, "Cast", "Cast Heal")
    choose(player, "target", tam.key)
    go_on(player, "Yrsa", casting="50")
    expect(log).to_contain_text("The right leg mends by 2")
    assert figure(tam).condition.wounds == ()
