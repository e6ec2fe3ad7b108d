"""Laying tables out as labels with their values, so that one reader serves every layout."""

from collections.abc import Iterator
from itertools import pairwise

from campaign.transfer.importing.blocks.labels import FIGURES, LOCATIONS, Labels
from campaign.transfer.importing.blocks.reading import Asker
from campaign.transfer.importing.blocks.tokens import Line, Token, made, spell_out
from rules.brandonquest.sheet import CHARACTERISTICS

Cell = list[Token]

MOST_COLUMNS = 40
CORE = {*CHARACTERISTICS, "Hit points", "Magic points", "Move", "Armour class", "Hit dice"}
OTHER_TABLES = {"weapon", "weapons", "attack", "attacks", "location", "locations"}
NAME_HEADS = {"name", "npc", "creature", "character", "monster", "who", "foe", "type", "no", "#", ""}
# Over a row or a column, these say that it is another view of the same creature.
VIEWS = {"roll", "rolls", "dice", "average", "averages", "avg", "av", "ave", "value", "score", "typical", "mean"}
OTHER_VIEWS = {"current", "original", "max", "maximum", "min", "range", "half", "fifth", "x", "mod", "modifier", "bonus"}


def _barred(line: Line) -> bool:
    return any(token.kind == "bar" for token in line.tokens)


def _cells(line: Line) -> list[Cell]:
    """Parted by bars or tabs, or else by wide spaces."""
    barred = _barred(line)
    cells: list[Cell] = [[]]
    for token in line.tokens:
        if token.kind == "bar" or (not barred and cells[-1] and token.start - cells[-1][-1].stop > 1):
            cells.append([])
        if token.kind != "bar":
            cells[-1].append(token)
    return cells[line.tokens[0].text == "|" : len(cells) - (line.tokens[-1].text == "|")]


def _groups(tokens: Cell) -> tuple[Cell, list[Cell], Cell]:
    """The words that lead a row, its values one by one, and what follows them."""
    at = next((n for n, t in enumerate(tokens) if t.is_value or t.kind == "blank"), len(tokens))
    words = [n for n, token in enumerate(tokens[:8]) if token.kind == "word" or token.text in ":)"]
    if words and at < words[-1] and sum(token.is_value for token in tokens[: words[-1]]) == 1:
        at = words[-1] + 1
    groups: list[Cell] = []
    depth = 0
    for n, token in enumerate(tokens[at:], at):
        if token.kind == "word" and not depth:
            return tokens[:at], groups, tokens[n:]
        if token.kind == "bar" or (token.text in ",;" and not depth):
            continue
        attached = depth or token.kind == "mark" or tokens[n - 1].text == "/"
        depth = max(0, depth + (token.text == "(") - (token.text == ")"))
        if groups and attached:
            groups[-1].append(token)
        else:
            groups.append([token])
    return tokens[:at], groups, []


def _holds(cell: Cell, words: set[str]) -> bool:
    return any(token.low in words for token in cell)


def _pair(label: Cell, value: Cell, line: int) -> Iterator[Line]:
    if any(token.says_something for token in value):
        yield Line(line, [*(token for token in label if token.text != ":"), made("mark", ":", line), *value])


def _title(name: Cell, line: int) -> Iterator[Line]:
    if any(token.says_something for token in name):
        yield Line(line, [made("word", "Name", line), made("mark", ":", line), *name], gap=2)


class Tables:
    def __init__(self, labels: Labels, ask: Asker) -> None:
        self.labels, self.ask = labels, ask

    def lay_out(self, lines: list[Line]) -> list[Line]:
        lines = list(self._stacked(lines))
        out: list[Line] = []
        at = 0
        while at < len(lines):
            laid, stop = self._rows(lines, at)
            if not laid:
                laid, stop = self._columns(lines, at, out)
            if laid:
                laid[0].gap = max(laid[0].gap, lines[at].gap)
            out += laid or [lines[at]]
            at = stop if laid else at + 1
        return out

    def _key(self, cell: Cell) -> str:
        """The label that a cell is, if it is one."""
        cell = [token for token in cell if token.kind != "bar"]
        start = next((n for n, token in enumerate(cell) if token.kind == "word"), 0)
        found = self.labels.at(cell, start)
        return found[0] if found and not any(t.says_something for t in cell[:start] + cell[found[1] :]) else ""

    def _heads(self, line: Line) -> list[Cell]:
        if _barred(line):
            return _cells(line)
        heads, at, tokens = [], 0, line.tokens
        while at < len(tokens):
            found = self.labels.at(tokens, at)
            # In a row of labels, DEX SR is two of them unless DEX has been seen.
            fresh = tokens[at].low in ("dex", "siz") and not any(_holds(head, {tokens[at].low}) for head in heads)
            stop = found[1] if found and not fresh else at + 1
            if tokens[at].kind == "word" or (tokens[at].text == "#" and not heads):
                heads.append(tokens[at:stop])
            at = stop
        return heads

    def _stacked(self, lines: list[Line]) -> Iterator[Line]:
        """Labels that all come before their values, on one line or on a line each, become two rows."""
        at = 0
        while at < len(lines):
            line, count = lines[at], 0
            while count < MOST_COLUMNS and at + count < len(lines) and self._key(lines[at + count].tokens[:9]):
                if len(lines[at + count].tokens) > 4:
                    break
                count += 1
            values = lines[at + count : at + 2 * count]
            if count > 2 and len(values) == count and all(not v.tokens[0].low.isalpha() for v in values):
                for part in (lines[at : at + count], values):
                    bar = made("bar", "\t", line.number)
                    yield Line(part[0].number, [t for each in part for t in (bar, *each.tokens)][1:], line.gap)
                at += 2 * count
                continue
            at += 1
            first = next((n for n, token in enumerate(line.tokens[:80]) if token.is_value), 0)
            labels = [n for n in range(first) if self._key(line.tokens[n : n + 1]) in CHARACTERISTICS]
            if len(labels) > 2 and sum(token.is_value for token in line.tokens) >= len(labels) and not _barred(line):
                if labels[0]:
                    yield Line(line.number, line.tokens[: labels[0]], line.gap, line.heading)
                yield Line(line.number, line.tokens[labels[0] : first], 0 if labels[0] else line.gap)
                yield Line(line.number, line.tokens[first:])
            else:
                yield line

    # A row of labels over a row for each creature

    def _rows(self, lines: list[Line], at: int) -> tuple[list[Line], int]:
        header = lines[at]
        if len(header.tokens) > 4 * MOST_COLUMNS or any(t.is_value and t.text != "0" for t in header.tokens):
            return [], at
        heads = self._heads(header)
        keys = [self._key(head) for head in heads]
        if sum(map(bool, keys)) < 2 or not CORE & set(keys) or _holds(header.tokens[:3], OTHER_TABLES):
            return [], at
        if len(CORE & set(keys)) < 2 and _holds(header.tokens, {"d", "ap", "location", "armor", "armour"}):
            return [], at
        out: list[Line] = []
        stop = at + 1
        while stop < len(lines) and (row := self._row(header, heads, keys, lines[stop])):
            out += row
            stop += 1
        return out, stop

    def _row(self, header: Line, heads: list[Cell], keys: list[str], line: Line) -> list[Line]:
        if len(line.tokens) > 20 * MOST_COLUMNS:
            return []
        cells, wide = _cells(line), _cells(header)
        first = next(n for n, key in enumerate(keys) if key and key != "Name")
        rest: Cell = []
        whole = sum(bool(self._key(cell)) for cell in wide) >= sum(map(bool, keys)) - 1
        if _barred(header) and _barred(line) and len(cells) < len(wide) and line.tokens[0].text == "|":
            cells += [[]] * (len(wide) - len(cells))
        if len(cells) == len(wide) and whole and (_barred(line) or not cells[0] or first or cells[0][0].kind != "word"):
            named = not self._key(wide[0]) or self._key(wide[0]) == "Name"
            name, pairs = cells[0] if named else [], list(zip(wide, cells, strict=True))[named:]
            figures = [cell for head, cell in pairs if self._key(head) in CORE]
            if 2 * sum(bool(cell) and cell[0].kind != "word" for cell in figures) < len(figures):
                return []
        else:
            name, groups, rest = _groups(line.tokens)
            labels = heads[first:]
            if len(groups) == 1 and spell_out(groups[0]).count("/") == len(labels) - 1:
                groups = [[token] for token in groups[0] if token.kind != "mark"]
            if len(groups) > len(labels) and (name or first or spell_out(groups[0])[-1] in ".)"):
                name = name + groups.pop(0)
            if len(groups) < max(2, len(labels) - 2) or self._key(name) or LOCATIONS.at(name, 0):
                return []
            rest = [token for group in groups[len(labels) :] for token in group] + rest
            pairs = list(zip(self._filled(labels, groups, line.number), groups, strict=False))
        out = [] if _holds(name, VIEWS) and len(name) < 3 else list(_title(name, line.number))
        if _holds(name[:1], OTHER_VIEWS) or all(token.percent for _, cell in pairs for token in cell):
            return []
        for head, cell in pairs:
            out += _pair(head, cell, cell[0].line if cell else line.number)
        return [*out, Line(line.number, rest)] if rest else out

    def _filled(self, labels: list[Cell], groups: list[Cell], line: int) -> list[Cell]:
        """The labels that a short row has figures for. The one farthest from any figure is suggested as empty."""
        labels = list(labels)
        while len(labels) > len(groups):
            away = [min(abs(label[0].start - group[0].start) for group in groups) for label in labels]
            order = sorted(range(len(labels)), key=lambda n: (-away[n], -n))
            text = f"This row has {len(groups)} figures under {len(labels)} labels. Which one has none?"
            del labels[int(self.ask(f"short-{len(labels)}", line, text, {str(n): spell_out(labels[n]) for n in order}))]
        return labels

    # A column of labels beside a column for each creature

    def _entries(self, line: Line, count: int = 0) -> tuple[Cell, list[Cell]]:
        if len(line.tokens) > 20 * MOST_COLUMNS:
            return [], []
        cells = _cells(line)
        if count and len(cells) == count + 1 and cells[0] and not any(token.is_value for token in cells[0]):
            return cells[0], cells[1:]
        label, groups, rest = _groups(line.tokens)
        return ([], []) if rest or not label else ([token for token in label if token.kind != "bar"], groups)

    def _columns(self, lines: list[Line], at: int, above: list[Line]) -> tuple[list[Line], int]:
        label, values = self._entries(lines[at])
        if not 2 <= (count := len(values)) <= MOST_COLUMNS or self._key(label) not in CORE:
            return [], at
        opening = [self._entries(line, count) for line in lines[at : at + 3]]
        if len(opening) < 3 or not all(len(cells) == count and self._key(label) for label, cells in opening):
            return [], at
        firsts = [[cell[0] for cell in cells if cell and cell[0].kind != "blank"] for _, cells in opening]
        if any(token.percent or token.sign or not token.is_value for row in firsts for token in row):
            return [], at
        names = self._names(above[-1], count) if above else []
        if any(_holds(name, VIEWS | OTHER_VIEWS) for name in names):
            return [], at
        mixed = any(len({token.kind for token in row}) > 1 for row in firsts)
        scaled = all(len(row) > 1 and row[1].value in (row[0].value * 5, row[0].value // 2) for row in firsts)
        if scaled or (mixed and not names):
            return [], at
        rows, stop = [], at
        while stop < len(lines) and len((row := self._entries(lines[stop], count))[1]) == count:
            if stop > at and self._key(row[0]) == self._key(label):
                break
            rows.append((lines[stop].number, *row))
            stop += 1
        number = above.pop().number if names else 0
        out: list[Line] = []
        for column in range(count):
            out += _title(names[column], number) if names else ()
            for number_of_row, head, cells in rows:
                out += _pair(head, cells[column], number_of_row)
        return out, stop

    def _names(self, line: Line, count: int) -> list[Cell]:
        if len(line.tokens) > 10 * MOST_COLUMNS or any(t.percent or t.kind == "dice" for t in line.tokens):
            return []
        words: list[Cell] = []
        for token in line.tokens:
            if token.kind == "word" or not words:
                words.append([])
            words[-1].append(token)
        for cells in (_cells(line), words):
            corner = len(cells) == count + 1 and (cells is not words or spell_out(cells[0]).lower() in NAME_HEADS)
            if (corner or len(cells) == count) and not any(self.labels.at(cell, 0) for cell in cells[-count:]):
                return cells[-count:]
        return []


def side_by_side(lines: list[Line]) -> list[Line]:
    """Whole blocks that stand next to each other are put one after the other."""
    starts = [n for n, line in enumerate(lines) if line.gap or not n]
    return [line for start, stop in pairwise([*starts, len(lines)]) for line in _unfolded(lines[start:stop])]


def _unfolded(lines: list[Line]) -> list[Line]:
    def after_a_gap(tokens: Cell, n: int) -> bool:
        return tokens[n].start - tokens[n - 1].stop > 1 or tokens[n - 1].kind == "bar"

    for line in lines[:4]:
        tokens = line.tokens[:200]
        first = next((token for token in tokens if token.kind == "word"), None)
        if first and FIGURES.keys.get(first.low) in CHARACTERISTICS:
            edges = [t.start for n, t in enumerate(tokens) if t.low == first.low and t is not first and after_a_gap(tokens, n)]
            break
    else:
        return lines
    if not edges or len(lines) < 2:
        return lines
    columns: list[list[Line]] = [[] for _ in range(len(edges) + 1)]
    for line in lines:
        parts: list[Cell] = [[] for _ in columns]
        column = 0
        for n, token in enumerate(line.tokens):
            if not n or after_a_gap(line.tokens, n):
                column = sum(token.start >= edge - 2 for edge in edges)
            parts[column].append(token)
        for laid, part in zip(columns, parts, strict=True):
            laid += [Line(line.number, part, 0 if laid else 2, line.heading)] if part else []
    return [line for column in columns for line in column]
