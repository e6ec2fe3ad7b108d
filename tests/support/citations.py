"""Finds every rule id that the source names, so that a rule added later is covered without being listed anywhere."""

import ast
import re

from django.apps import apps
from markdown_it import MarkdownIt

ID = re.compile(r"[a-z]+\.[a-z0-9]+(-[a-z0-9]+)*")
QUOTED_ID = re.compile(f"[\"']{ID.pattern}[\"']")
IN_A_TEMPLATE = re.compile(r"""url ['"]rule['"] ['"]([^'"]+)['"]""")
QUOTED = re.compile(r'"([^"\n]*)"')

# Anything of an id's shape is taken for one, unless it is a file's name or a dotted path. A new family of rules is
# therefore checked from its first use.
FILE_TYPES = {"html", "css", "js", "svg", "png", "jpg", "webp", "py", "toml", "json", "csv", "xlsx", "txt", "md", "zip"}
FILE_TYPES |= {"lock", "log", "pid", "key", "conf", "exe", "sock", "ico", "tmp", "sql", "db", "ini", "yml"}
PACKAGES = {"tallystick", "campaign", "rules", "django", "psycopg", "uvicorn", "http", "websocket", "lifespan"}
PACKAGES |= {"sheet", "data"}  # as in "sheet.condition"


def cited_under(*folders):
    """Each id, with the first file that names it."""
    found = {}
    for path in sorted(path for folder in folders for path in folder.rglob("*")):
        for rule in _cited_in(path):
            found.setdefault(rule, path)
    return found


def linked_rules(markdown):
    parts = (part for token in MarkdownIt().parse(markdown) for part in token.children or ())
    return {part.attrs["href"] for part in parts if part.type == "link_open"}


def _cited_in(path):
    if path.suffix == ".html":
        return IN_A_TEMPLATE.findall(path.read_text("utf-8"))
    if path.suffix == ".toml":
        return filter(_is_an_id, QUOTED.findall(path.read_text("utf-8")))
    if path.suffix == ".py" and QUOTED_ID.search(source := path.read_text("utf-8")):
        nodes = _walk(ast.parse(source))
        return filter(_is_an_id, (n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)))
    return []


def _walk(node):
    """The arguments of ``Derived`` are paths of attributes, and no ids."""
    if not (isinstance(node, ast.Call) and ast.unparse(node.func).partition("[")[0] == "Derived"):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _walk(child)


def _is_an_id(text):
    family, _, name = text.partition(".")
    return bool(ID.fullmatch(text)) and name not in FILE_TYPES and family not in {*PACKAGES, *apps.app_configs}
