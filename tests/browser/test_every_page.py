"""Every page, dialog and editor at 360 px: in light and dark, with large text and long names, and by keyboard."""

import pytest
from django.urls import reverse

from campaign.characters.models import Character
from campaign.groups.models import Membership
from campaign.live.pieces import piece
from tests.support.browser.crawler import Crawler, faults_of, is_page
from tests.support.rights import world as states
from tests.support.rights.lines import routes
from tests.support.rights.table import TABLE
from tests.support.rights.trying import assert_none, is_worth_trying
from tests.support.rights.vault import with_a_vault
from tests.support.rights.world import BRANDONQUEST, PERRIN, world_of

pytestmark = pytest.mark.slow

NARROW = {"width": 360, "height": 740}
DOORS = ("sign-in", "join", "reset-password", "first-account")
"""For those who are signed out. All but the first are reached by a link that someone sends."""
UNLINKED = {
    # A script opens these, for a link on the table or a pick on a map.
    "offer-page": "table",
    "trap-edit": "table",
    **dict.fromkeys(("build-edit", "build-foes", "build-pin", "build-stairs", "map-edit-pin"), "map-build"),
    # The log offers these after a roll or a journey, and a fight offers the last once it is on a map.
    **dict.fromkeys(("offer-made-it", "offer-journey", "offer-place", "offer-reaction", "offer-ruling"), "table"),
    # An order for a foe that the bestiary lacks leads to these.
    **dict.fromkeys(("bestiary-missing", "bestiary-missing-editor"), "fight-page"),
    "fight-bring": "fight-page",
}
"""Dialogs that the crawl may meet no button for, each with the page beneath it. They have a test of their own."""
DIFFER_IN_PERRIN = {
    *("hardship", "ruling", "item", "item-edit", "conditions", "condition-new", "new-character"),
    *("table", "party-skills", "ask-roll", "things", "journey", "planner", "add-task", "edit-task"),
    *("offer-reaction", "offer-ruling", "bestiary-missing-editor", "trap-edit"),
}
"""Shared routes that draw its own fields. The table of rights takes them for repeats."""
LONG_NAMES = ("Wolfeschlegelsteinhausenbergerdorffwelchevor", "Aldous Wyndham Featherstonehaugh of the Marsh")
STEPS = 45
PROMPTS = {
    (BRANDONQUEST, "GM"): {"setup", "turn", "questions", "round_end", "aftermath", "closed"},
    (BRANDONQUEST, "owner"): {"idle", "turn", "questions", "between_rounds", "aftermath", "closed"},
    (PERRIN, "GM"): {"setup", "undeclared", "moves", "turn", "questions", "closed"},
    (PERRIN, "owner"): {"idle", "declare", "turn", "questions", "closed"},
}


def pages_to_try(world):
    """Every route of the URL configuration, but for those that another rule set's crawl stands for."""
    repeats = {line.name for line in TABLE if line.is_in(world)} - {
        line.name for line in TABLE if is_worth_trying(line, world)
    }
    return {name for name in routes().values() if is_page(name)} - (repeats - DIFFER_IN_PERRIN)


def pages_open_to(world, who):
    """All but those that the table of rights says he cannot GET."""
    listed = {line.name for line in TABLE}
    his = {line.name for line in TABLE if "GET" in line.methods and who in line.who and line.is_in(world)}
    return {name for name in pages_to_try(world) if name in his or name not in listed}


def path_of(world, name, **instead):
    return next(line for line in TABLE if line.name == name).path(world, **instead)


def prompt_of(world, who):
    piece.cache_clear()  # A remembered piece renders no template.
    drawn = [each.name for each in world.people[who].get(world.fight.get_absolute_url()).templates]
    return next((name.rpartition("/")[2].removesuffix(".html") for name in drawn if "/prompts/" in (name or "")), None)


def stages(world, wanted):
    """Stops at each step of the fight. It is ended once its rounds have shown the prompts that are ``wanted``."""
    yield
    world.press()
    Membership.objects.filter(pk=world.seats["owner"].pk).update(dice="own")
    for _ in range(STEPS):
        yield
        if not wanted() - {"aftermath", "closed"} or prompt_of(world, "GM") == "over":
            break
        world.press()
    while prompt_of(world, "GM") == "questions":
        world.press()
    Membership.objects.filter(pk=world.seats["owner"].pk).update(dice="server")
    assert world.people["GM"].post(f"{world.fight.get_absolute_url()}end/").status_code == 204
    for _ in range(STEPS):
        yield
        if prompt_of(world, "GM") == "closed":
            return
        world.press()


def crawl_the_fight(world, crawlers):
    """Each prompt, for each of them. Returns those that the fight never came to."""
    left = {who: set(PROMPTS[world.rule_set, who]) for who in crawlers}
    seen = set()
    for _ in stages(world, lambda: set().union(*left.values())):
        for who, crawler in crawlers.items():
            prompt = prompt_of(world, who)
            if prompt is None or (who, prompt) in seen:
                continue
            seen.add((who, prompt))
            left[who].discard(prompt)
            if prompt == "turn":
                crawler.forget("fight-correct")
            crawler.crawl(world.fight.get_absolute_url(), again=True)
            if prompt == "questions":
                # They now say that he is wanted.
                crawler.crawl(world.campaign.get_absolute_url(), again=True)
                crawler.crawl(world.hero.get_absolute_url(), again=True)
    return left


def crawl_what_the_first_of_a_route_lacks(world, crawlers):
    """The crawl takes one page, contact and item to stand for all, but these have buttons of their own."""
    for crawler in crawlers.values():
        crawler.crawl(path_of(world, "page", page=world.keys["quest"]), again=True)
        crawler.crawl(path_of(world, "contact", contact=world.keys["smith"]), again=True)
        crawler.open(path_of(world, "item", item=world.keys["draught"]), over=world.hero.get_absolute_url())
    crawlers["owner"].crawl(path_of(world, "page", page=world.keys["own_page"]), again=True)


def crawl_what_he_is_not_offered(world, crawlers):
    table = path_of(world, "table")
    # Only the other of them has a button for it.
    for who, name in (("GM", "handouts-latest"), ("GM", "sessions-missed"), ("owner", "offer-recap")):
        crawlers[who].open(path_of(world, name), over=table)
    # An import ends here.
    with_a_vault(world)
    crawlers["GM"].crawl(path_of(world, "vault-report"))


@pytest.mark.parametrize("rule_set", [BRANDONQUEST, PERRIN])
def test_every_page_fits_a_phone_and_works_by_keyboard(phone, dice, rule_set):
    world = world_of(rule_set)
    for character, name in zip((world.hero, world.foe), LONG_NAMES, strict=True):
        Character.objects.filter(pk=character.pk).update(name=name)
    for given in (states.advanced, states.one_left_out, states.experienced):
        given(world)
    if rule_set == PERRIN:
        states.a_caster(world)
    home, passed = world.campaign.get_absolute_url(), set()
    foes = set(world.all(Character).filter(is_foe=True).values_list("key", flat=True))
    crawlers = {
        who: Crawler(
            phone(world.seats[who].user, home, viewport=NARROW), world.campaign.key, foes, passed, pages_to_try(world)
        )
        for who in ("GM", "owner")
    }
    for crawler in crawlers.values():
        # The owner's character's pages are the first of their routes, since they have the most to press.
        crawler.crawl(world.hero.get_absolute_url())
        crawler.crawl(home, again=True)
        # Each rule set has shelves and deals of its own.
        crawler.crawl(path_of(world, "market"), again=True)
    # The tabs here lead to the house rules and the catalogue.
    crawlers["GM"].crawl(reverse("members", args=[world.campaign.key]))
    # The GM's masthead has no link to it.
    crawlers["GM"].crawl(f"{home}sheet/")
    # Only the GM has a link to it.
    crawlers["owner"].crawl(reverse("table-screen", args=[world.campaign.key]))
    # Only his own templates can be edited, and the first on the list is a shipped one.
    crawlers["GM"].crawl(reverse("bestiary-template", args=[world.campaign.key, world.keys["template"]]), again=True)
    if "page" in pages_to_try(world):
        crawl_what_the_first_of_a_route_lacks(world, crawlers)
        crawl_what_he_is_not_offered(world, crawlers)
    else:
        crawlers["owner"].open(path_of(world, "cast"), over=path_of(world, "table"))

    missed, faults = crawl_the_fight(world, crawlers), []
    states.friendless(world)
    for who, crawler in crawlers.items():
        crawler.crawl(f"{home}contacts/", again=True)
        unreached = pages_open_to(world, who) - crawler.reached - {*DOORS, *UNLINKED}
        faults += [f"As {who}, {fault}" for fault in crawler.faults]
        faults += [f"As {who}, the fight never came to {prompt}" for prompt in missed[who]]
        faults += [f"As {who}, nothing leads to {name}" for name in unreached]
    assert_none(faults)


@pytest.mark.parametrize("rule_set", [BRANDONQUEST, PERRIN])
def test_the_dialogs_that_a_script_or_the_log_opens(phone, dice, rule_set):
    world, passed = world_of(rule_set), set()
    crawlers = {
        who: Crawler(
            phone(world.seats[who].user, "/healthz", viewport=NARROW), world.campaign.key, set(), passed, set()
        )
        for who in ("GM", "owner")
    }
    for name, beneath in UNLINKED.items():
        line = next((line for line in TABLE if line.name == name and line.is_in(world)), None)
        if line is None or (rule_set == PERRIN and name not in DIFFER_IN_PERRIN):
            continue
        line.given(world)
        for who in sorted(line.who & crawlers.keys()):
            crawlers[who].open(line.path(world), over=path_of(world, beneath))
    assert_none([f"As {who}, {fault}" for who, crawler in crawlers.items() for fault in crawler.faults])


def test_the_doors_and_the_menu_too(phone):
    world, page, faults = world_of(BRANDONQUEST), phone(viewport=NARROW), []
    gm = phone(world.seats["GM"].user, world.campaign.get_absolute_url(), viewport=NARROW)
    gm.get_by_role("button", name="Menu").click()
    faults += faults_of(gm, "#menu")
    gm.get_by_role("button", name="Keys").click()
    faults += faults_of(gm, "dialog[open]")
    assert gm.goto("/no-such-page/").status == 404
    faults += faults_of(gm)

    for name in DOORS:
        if name == "first-account":
            states.no_accounts(world)
        assert page.goto(path_of(world, name)).status == 200
        faults += [f"{name}: {fault}" for fault in faults_of(page)]
    assert_none(faults)


def test_each_kind_of_fault_is_noticed(phone):
    page = phone(path="/sign-in/", viewport=NARROW)
    passed = set()
    assert faults_of(page, passed=passed) == []
    page.evaluate("""() => {
        const add = (tag, values, style = {}) => {
            const made = Object.assign(document.createElement(tag), values);
            Object.assign(made.style, style);
            document.querySelector("main").append(made);
        };
        add("button", { textContent: "Skipped", tabIndex: -1 });
        add("button", { textContent: "Unmarked" }, { outline: "none" });
        add("p", { textContent: "Black" }, { color: "black", width: "500px" });
        add("input", { ariaLabel: "Small" }, { fontSize: "15px" });
    }""")
    found = "\n".join(faults_of(page, passed=passed))
    for fault in (
        "px wide",
        "in the dark, color-contrast",
        "no sign of the focus",
        "Tab never reaches",
        "iOS would zoom",
    ):
        assert fault in found


def test_a_page_that_fits_only_with_small_text_is_noticed(phone):
    page = phone(path="/sign-in/", viewport=NARROW)
    page.evaluate("document.querySelector('h1').style.width = '15rem'")
    [fault] = faults_of(page)
    assert fault.startswith("with large text, html is")


def test_a_fault_is_noticed_in_a_part_whose_like_has_passed(phone):
    page, passed = phone(path="/sign-in/", viewport=NARROW), set()
    assert faults_of(page, passed=passed) == []
    page.evaluate("document.querySelector('label[for]').htmlFor = 'mislaid'")
    assert any(fault.startswith("label:") for fault in faults_of(page, passed=passed))
