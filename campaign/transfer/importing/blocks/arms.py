"""The figures that follow a weapon's name."""

from campaign.transfer.importing.blocks.labels import COLUMNS
from campaign.transfer.importing.blocks.stream import Fact, Stream
from campaign.transfer.importing.blocks.tokens import Token

HIGHEST_RANK = 12
SIZES = {"s", "m", "l", "h", "e", "t", "vl"}  # a weapon's size and reach in Mythras and Legend


def read_figures(s: Stream, fact: Fact, columns: list[str], *, shield: bool, natural: bool) -> None:
    """Carry a fact on over the figures after its name, and sort them into its parts."""
    bare: list[Token] = []
    paired: Token | None = None
    at, depth, comma = fact.stop, 0, False
    for _ in range(40):
        token = s[at]
        damage = "damage" in fact.parts or any(value.kind == "dice" for value in bare)
        if token.kind in ("mark", "bar"):
            if token.text not in "():=/|\t,@-" and not (depth and token.text == ";"):
                break
            depth = max(0, depth + (token.text == "(") - (token.text == ")"))
            comma = comma or (token.text == "," and not depth)
        elif token.kind == "end":
            below = s[at + 1]
            follows = below.is_value and (not (bare or fact.parts) or below.percent or below.kind == "dice")
            labelled = (column := COLUMNS.at(s.tokens, at + 1)) and column[0] in ("parry", "damage")
            if token.value or not (follows or labelled or depth or s[at - 1].text == ","):
                break
        elif token.kind == "word":
            if token.low in SIZES and s[at + 1].kind != "mark" and not s.location(at):
                fact.spare.append(token)
                at = fact.stop = at + 1
                continue
            label = s.label(at)
            if not (column := COLUMNS.at(s.tokens, at)) or (label and label[1] > column[1]) or column[0] in fact.parts:
                break
            part, stop = column
            if part == "points" and (natural or not (depth or (damage and not comma) or (shield and token.low == "ap"))):
                break
            value = s.skip(stop, ":=%.")
            value += s.wraps(value)
            after = bare and s[at - 1] is bare[-1] and (part == "attack" or not s[value].is_value)
            if after:
                fact.parts[part], at = bare.pop(), stop - 1
            elif s[value].is_value and not s[value].sign:
                fact.parts[part], at = s[value], value
            else:
                break
            fact.stop, comma = at + 1, False
        else:
            ahead = s.known(at + 1) and s.value_after(s.known(at + 1)) is None
            if (bare or fact.parts) and token.is_value and (ahead and (comma or s.opens_line(at)) or _taken(s, at, depth)):
                break
            if s[at - 1].text == "/" and bare and not paired and bare[-1].kind != "dice" and not (damage or depth and bare[0].percent and len(bare) > 1):
                paired = token
            bare.append(token)
            fact.stop, comma = at + 1, False
        at += 1
    if not (columns and s.opens_line(fact.start) and _by_columns(fact, bare, columns)):
        _by_shape(fact, [token for token in bare if token.is_value], paired)
    if "other" in fact.parts:
        fact.spare.append(fact.parts.pop("other"))
    for part, token in list(fact.parts.items()):
        if token.kind == "dice" and part != "damage":
            fact.spare.append(fact.parts.pop(part))
    if shield and "attack" in fact.parts and "parry" not in fact.parts:
        fact.parts["parry"] = fact.parts.pop("attack")


def _taken(s: Stream, at: int, depth: int) -> bool:
    return not depth and s.taken(at) and not (s[at - 1].kind == "dice" and s[at + 1].low in ("ap", "sr"))


def _by_columns(fact: Fact, bare: list[Token], columns: list[str]) -> bool:
    pairs = list(zip(columns, bare, strict=False))
    for column, token in pairs:
        if token.is_value and (token.kind == "dice") != (column == "damage") and token.text != "0":
            return False
        if token.percent and column not in ("attack", "parry"):
            return False
        if column == "strike_rank" and token.total > HIGHEST_RANK:
            return False
    for column, token in pairs:
        if token.is_value and fact.parts.setdefault(column, token) is not token:
            fact.spare.append(token)
    fact.spare += bare[len(columns) :]
    return True


def _by_shape(fact: Fact, bare: list[Token], paired: Token | None) -> None:
    """With no header, a chance is what has a per cent sign or is too high for a strike rank."""
    parts = fact.parts
    if len(bare) > 2 and [token.value for token in bare[1:3]] == [bare[0].value // 2, bare[0].value // 5]:
        fact.spare += bare[1:3]  # the half and the fifth of Call of Cthulhu
        bare, paired = [bare[0], *bare[3:]], None
    marked = any(token.percent for token in bare)
    numbers = sum(token.kind == "number" for token in bare)
    for n, token in enumerate(bare):
        last = n == len(bare) - 1
        if token.kind == "dice":
            wanted = ["damage"]
        elif token is paired or token.percent or (paired is not None and not last and bare[n + 1] is paired):
            wanted = ["attack", "parry"]
        elif not marked and (token.total > HIGHEST_RANK or (numbers == 1 and "attack" not in parts)):
            wanted = ["attack", "points"] if last and "damage" in parts and token.total <= 20 else ["attack", "parry"]
        elif token.total <= HIGHEST_RANK and "parry" not in parts:
            wanted = ["strike_rank", "points"]
        else:
            wanted = ["points"] if token.total <= 20 else []
        if part := next((part for part in wanted if part not in parts), None):
            parts[part] = token
        else:
            fact.spare.append(token)
