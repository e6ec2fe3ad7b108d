"""Notes are written in Markdown. HTML in them stays text."""

from functools import lru_cache

import nh3
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# A picture from elsewhere would be blocked by the content security policy, so its address becomes a link.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


@lru_cache(maxsize=256)
def as_html(notes: str) -> SafeString:
    tokens = _MARKDOWN.parse(notes)
    for token in tokens:
        # Notes sit under a panel's own heading.
        if token.type.startswith("heading_"):
            token.tag = "h3"
    return SafeString(nh3.clean(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})))
