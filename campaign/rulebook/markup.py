"""The rules' Markdown, in which a link's address is a rule's id."""

from django.urls import reverse
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

_MARKDOWN = MarkdownIt("commonmark", {"html": False})


def html(text: str) -> SafeString:
    return _rendered(_MARKDOWN.parse(text))


def inline_html(text: str) -> SafeString:
    """With no paragraph around it."""
    return _rendered(_MARKDOWN.parseInline(text))


def _rendered(tokens: list[Token]) -> SafeString:
    for token in tokens:
        for part in token.children or ():
            if part.type == "link_open":
                part.attrs["href"] = reverse("rule", args=[part.attrs["href"]])
    return SafeString(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def paragraphs(text: str) -> list[str]:
    """Each paragraph or item of a list, as bare text."""
    return [
        "".join(" " if part.type == "softbreak" else part.content for part in token.children)
        for token in _MARKDOWN.parse(text)
        if token.children
    ]
