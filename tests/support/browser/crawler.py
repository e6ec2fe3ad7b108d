"""Follows links and opens dialogs in a browser, and holds whatever it finds to the same standard."""

from pathlib import Path
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.urls import Resolver404, resolve

from tests.support.browser.checks import new_shapes, violations

NOT_PAGES = {
    *("healthz", "demo-pass", "fight"),
    # Pictures and files.
    *("portrait", "contact-portrait", "writing-picture", "page-picture", "offer-handout-picture"),
    *("place-picture", "place-map-picture"),
    *("money-csv", "campaign-file", "character-file", "world-file"),
    # Leads on to a table's editor.
    "roll-table-change",
    # A form of the fight's page, drawn again.
    "fight-preview",
    # Parts of the table, which its script fetches for a pick on the map.
    *("table-figures", "table-pin"),
    # Data for the scripts of an editor or a map.
    *("writing-suggest", "map-layout", "map-portrait", "map-thumbnail", "map-tile", "map-way", "fight-route"),
}
VARIANTS = ("part", "kind", "step", "deal")
"""The parts of an address that choose a different page or form, rather than another thing to show in it."""

KEYBOARD = Path(__file__).with_name("keyboard.js").read_text()
UNFOLD = """async (scope) => {
    const root = document.querySelector(scope);
    for (const fold of root.querySelectorAll("details:not(.log-entry:nth-child(n + 4) details)")) fold.open = true;
    await document.fonts.ready;
}"""
TOO_WIDE = """(width) => [document.documentElement, ...document.querySelectorAll("dialog[open]")]
    .filter((each) => each.scrollWidth > Math.min(width, each.clientWidth + 1))
    .map((each) => `${each.localName} is ${each.scrollWidth} px wide`)"""
SMALL_FIELDS = """(scope) => [...document.querySelector(scope).querySelectorAll("input, select, textarea")]
    .filter((field) => !["hidden", "checkbox", "radio", "range"].includes(field.type))
    .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
    .map((field) => `iOS would zoom in on ${field.outerHTML.slice(0, 120)}`)"""
WAYS_ON = """(scope) => {
    const all = (selector) => [...document.querySelector(scope).querySelectorAll(selector)];
    return [
        ...all("a[href]:not([hx-get])").map((link) => [link.href, ""]),
        ...all("form[role=search][action]").map((form) => [`${form.action}?q=a`, ""]),
        ...all(":is(a, button, form)[hx-get]:not(:disabled)").map((each) => ["", each.getAttribute("hx-get")]),
    ];
}"""
PRESS = """([address, hasNoControl]) => new Promise((resolve) => {
    const all = [...document.querySelectorAll(":is(a, button, form)[hx-get]:not(:disabled)")];
    const control = all.findLast((each) => each.getAttribute("hx-get") === address);
    const finish = ({ type, detail: { ctx } }) => {
        // The live stream swaps too, and its first news may come between the press and its answer.
        if (type === "htmx:after:swap" && !ctx.response) return;
        // An answer that names its own target leaves a selector here.
        const target = typeof ctx.target === "string" ? document.querySelector(ctx.target) : ctx.target;
        setTimeout(resolve, 0, [ctx.response?.status, target.id]);
    };
    document.addEventListener("htmx:finally:request", finish, { once: true });
    document.addEventListener("htmx:after:swap", finish);
    setTimeout(resolve, 15000, ["no answer", ""]);
    if (hasNoControl) htmx.ajax("GET", address, "#dialog");
    else if (control.matches("form")) control.requestSubmit();
    else control.click();
})"""
TIDY = """() => {
    document.getElementById("dialog").close();
    for (const slot of document.querySelectorAll(".slot")) slot.replaceChildren();
    return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""


def is_page(name):
    return name not in NOT_PAGES and not name.endswith("stream")


def faults_of(page, scope="html", passed=None):
    """With its folds open. ``passed`` holds the shapes that need no second look, and is added to."""
    passed = set() if passed is None else passed
    page.evaluate(UNFOLD, scope)
    faults = page.evaluate(TOO_WIDE, page.viewport_size["width"]) + page.evaluate(SMALL_FIELDS, scope)
    if shapes := new_shapes(page, scope, passed):
        faults += violations(page, scope)
        page.emulate_media(color_scheme="dark")
        faults += [f"in the dark, {fault}" for fault in violations(page, scope, only_colours=True)]
        page.emulate_media(color_scheme="light")
        faults += _tab_round(page, scope)
        faults += [f"with large text, {fault}" for fault in too_wide_with_large_text(page)]
    if not faults:
        passed.update(shapes)
    return faults


def too_wide_with_large_text(page):
    """Twice the usual size, as a phone's settings make it."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    faults = page.evaluate(TOO_WIDE, page.viewport_size["width"])
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    session.detach()
    return faults


def _tab_round(page, scope):
    left = page.evaluate(KEYBOARD, scope)
    if scope != "html":
        # From just before it, so as not to go round the whole page for each of its editors.
        page.evaluate("(s) => { const e = document.querySelector(s); e.tabIndex = -1; e.focus(); }", scope)
    # Some stops are no controls: a region that scrolls, the parts of a date, the browser's own bar.
    for _ in range(4):
        for _ in range(left + 3):
            page.keyboard.down("Tab")
        page.keyboard.up("Tab")
        if not (left := page.evaluate("tabbing.left()")):
            break
    return page.evaluate("tabbing.finish()")


class Crawler:
    """Looks at one instance of each route. A trail is a page's address, and then the ``hx-get`` of each press."""

    def __init__(self, page, campaign, foes, passed, wanted):
        """Crawlers may share ``passed``: much is the same for a GM and a player. ``wanted`` names the routes to try."""
        self.page, self.campaign, self.foes, self.passed, self.wanted = page, campaign, foes, passed, wanted
        self.kinds, self.reached, self.faults = set(), set(), []
        self._showing, self._by_address = None, None

    def crawl(self, path, *, again=False):
        """Look at a page, and at whatever is new beyond it."""
        self._go_on_from((path,), look=self._is_new(path) or again)

    def open(self, dialog, *, over):
        """Look at a dialog by its address, as a script would open it, and at whatever is new beyond it."""
        self._is_new(dialog)
        self._by_address = dialog
        self._go_on_from((over, dialog), look=True)
        self._by_address = None

    def forget(self, name):
        """Have a route looked at once more, as it may now offer something else."""
        self.kinds = {kind for kind in self.kinds if kind[0] != name}

    def _go_on_from(self, start, *, look):
        self._showing, trails = None, [start]
        while trails:
            trail = trails.pop()
            if scope := self._follow(trail):
                if look:
                    self._look(trail, scope)
                ways = self.page.evaluate(WAYS_ON, scope)
                # A page's dialogs are opened before it is left.
                trails[:0] = [(link,) for link, _ in ways if link and self._is_new(link)]
                trails += [(*trail, press) for _, press in ways if press and self._is_new(press)]
            look = True
        # An open page would be sent every step that is played from here on.
        self.page.goto("/healthz")

    def _look(self, trail, scope):
        self.faults += [f"{' → '.join(trail)}: {fault}" for fault in faults_of(self.page, scope, self.passed)]

    def _is_new(self, address):
        parts = urlsplit(urljoin(self.page.url, address))
        if parts.netloc and parts.netloc != urlsplit(self.page.url).netloc:
            return False
        try:
            match = resolve(parts.path)
        except Resolver404:
            self.faults.append(f"{self.page.url} leads to {address}, which is no route")
            return False
        named = dict(parse_qsl(parts.query)) | match.kwargs
        if match.url_name == "fight-rehearsal" and "kind" in named:
            named["kind"] = "foe"  # Each starts workers, and shows the same.
        kind = (match.url_name, named.get("fighter") in self.foes, *(named.get(name) for name in VARIANTS))
        is_elsewhere = named.get("campaign", self.campaign) != self.campaign
        if kind in self.kinds or match.url_name not in self.wanted or is_elsewhere:
            return False
        self.kinds.add(kind)
        return True

    def _pick_a_foe(self):
        """The GM's dialogs for a fighter open from his figures."""
        if (names := self.page.locator(".fighter[data-hide] .fighter-name button")).count():
            names.first.evaluate("(name) => name.click()")
            self.page.wait_for_selector(".figures")

    def _follow(self, trail):
        """The selector of what the trail has brought onto the screen."""
        (path, *presses), status, scope = trail, 200, "html"
        if presses and self._showing == path:
            self.page.evaluate(TIDY)
        else:
            status, self._showing = self.page.goto(path.partition("#")[0]).status, path
            self.reached.add(resolve(urlsplit(self.page.url).path).url_name)
            self._pick_a_foe()
        for press in presses:
            status, target = self.page.evaluate(PRESS, [press, press == self._by_address])
            scope = f"#{target}" if target and self.page.locator(f"#{target}").count() else "html"
            if target != "dialog" and not target.startswith("edit-"):
                self._showing = None
        if status != 200:
            self.faults.append(f"{' → '.join(trail)} answers {status}")
            return None
        self.reached.add(resolve(urlsplit(urljoin(self.page.url, trail[-1])).path).url_name)
        return scope
