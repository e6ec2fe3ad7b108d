"""A fight and its sheets as a caller keeps them: saved as JSON, and changed only by a run that is done."""

from msgspec import Struct, json

from rules.asking import Done, Habits, Table, run
from rules.brandonquest.combat.scene import Scene
from rules.brandonquest.combat.state import Fight
from rules.brandonquest.figure import Figure
from rules.brandonquest.sheet import Sheet
from rules.events import EVERYONE, GM_ALONE

ASK_ALL = Habits(chooses=True, dice="all")


class Saved(Struct):
    fight: Fight
    sheets: dict[str, Sheet]
    now: int = 0
    called_up: dict[str, tuple[str, bool]] = {}  # the spirits that were sent in: each one's name, and if it is a foe


_SAVED = json.Decoder(Saved)
_AS_STORED = json.Encoder(order="deterministic")  # the database does not keep the order of keys


class WatchedTable(Table):
    """Fails a run that ends with working or consequences that no event has told."""

    def finish(self):
        assert not self._lines, f"Untold working: {self._lines}"
        assert not self._afterwords, f"Untold consequences: {self._afterwords}"


class World:
    def __init__(self, sheets, foes, rules):
        self.foes, self.rules = set(foes), rules
        self.saved = _AS_STORED.encode(Saved(Fight(), sheets))

    def load(self):
        state = _SAVED.decode(self.saved)
        figures = []
        for key, sheet in state.sheets.items():
            name, foe = state.called_up.get(key, (key.title(), key in self.foes))
            figures.append(Figure(key, name, sheet, self.rules, state.now, GM_ALONE if foe else EVERYONE, EVERYONE))
        return Scene(state.fight, figures)

    @staticmethod
    def dump(scene):
        now = max(figure.now for figure in [*scene.figures.values(), *scene.cast.values()])
        sheets = {key: figure.sheet for key, figure in scene.figures.items()}
        called_up = {key: (f.name, f.is_foe) for key, f in scene.figures.items() if f.name != key.title()}
        return _AS_STORED.encode(Saved(scene.fight, sheets, now, called_up))

    def attempt(self, action, roller=None, answers=None, *, asking=False, stamp=""):
        """Run ``action(table, scene)`` on a copy. The result of a done run is the state to keep."""
        scene = self.load()
        table = WatchedTable(roller, answers, dict.fromkeys([*scene.figures, "gm"], ASK_ALL) if asking else {}, stamp)
        outcome = run(lambda table: action(table, scene), table)
        if not isinstance(outcome, Done):
            return outcome
        table.finish()
        return Done(self.dump(scene), outcome.events, outcome.answers)
