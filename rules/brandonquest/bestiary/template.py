"""What a kind of foe is made from. Keys are the catalogue's. Fixed figures are dice too: "14"."""

from msgspec import Struct

from rules.bestiary.draws import Group, Span
from rules.brandonquest import gear
from rules.brandonquest.figure import Figure
from rules.brandonquest.spellbook import Rank


class Arms(Struct, frozen=True):
    """Weapons and shields that go together. The first that fit go in hand, and a bow brings its arrows."""

    weapons: tuple[str, ...] = ()
    weight: int = 1


class Suit(Struct, frozen=True):
    """``pieces`` is by location, and overrules the other three."""

    head: str = ""
    body: str = ""
    limbs: str = ""
    pieces: dict[str, str] = {}
    weight: int = 1


class Magic(Struct, frozen=True):
    spell: str
    points: Span = (1, 1)  # of a variable spell; of a divine one, those that he has to spend
    weight: int = 1


class Template(Struct, frozen=True, omit_defaults=True):
    name: str
    plural: str = ""  # where the usual endings would get it wrong
    text: str = ""
    group: Group = "people"
    species: str = "human"
    # Each of these five, when given, takes the place of the species' own.
    dice: dict[str, str] = {}  # all that he has: one that is left out, he lacks
    body: str | None = None
    natural_weapons: tuple[str, ...] | None = None
    hide: int | None = None
    move: int | None = None
    # Skills are full figures, with base and category modifier in them.
    fighting: Span | None = None  # attack and parry with whatever he fights with; without it he is untrained
    skills: dict[str, Span] = {}  # these overrule ``fighting``
    arms: tuple[Arms, ...] = ()  # one is drawn
    spares: tuple[Arms, ...] = ()  # and one of these, which stay out of his hands
    armour: tuple[Suit, ...] = ()
    spells: tuple[Magic, ...] = ()
    spells_known: Span | None = None  # how many are drawn; without it, he knows them all
    cult: str = ""
    rank: Rank = ""
    gear: tuple[str, ...] = ()  # plain things, by name


def template_of(figure: Figure) -> Template:
    """A template whose every foe has this one's figures."""
    sheet, own = figure.sheet, figure.sheet.own_species
    carried = sorted(gear.carried(figure), key=lambda item: item not in figure.held)
    weapons = tuple(dict.fromkeys(item.weapon for item in carried if item.weapon))
    return Template(
        figure.name,
        group="spirits" if figure.is_spirit else "people" if figure.hands else "creatures",
        species=sheet.species,
        dice={name: str(score) for name, score in sheet.characteristics.items()},
        body=own.body if own else None,
        natural_weapons=own.natural_weapons if own else None,
        hide=own.hide if own and sheet.hide is None else sheet.hide,
        move=own.move if own and sheet.move is None else sheet.move,
        skills={key: (figure.own_skill(key),) * 2 for key in sheet.skills},
        arms=(Arms(weapons),) if weapons else (),
        armour=(Suit(pieces=dict(sheet.armour)),) if sheet.armour else (),
        spells=tuple(Magic(known.spell, (known.points, known.points)) for known in sheet.spells),
        cult=sheet.cult,
        rank=sheet.rank,
        gear=tuple(item.name for item in carried if item.name and not item.weapon),
    )
