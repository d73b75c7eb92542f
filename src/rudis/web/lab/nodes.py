"""Our own HTML as nested lists, since the pages' policy lets no script parse markup."""

from html.parser import HTMLParser
from typing import Any

_SVG_NAMES = {name.lower(): name for name in ("viewBox", "preserveAspectRatio")}

Node = list[Any]
"""A tag, its attributes, and then its children: text or nodes."""


def as_nodes(html: str) -> Node:
    """The one element in `html`, all of whose tags must be closed."""
    parser = _Parser()
    parser.feed(html.strip())
    (root,) = parser.open[0]
    node: Node = root
    return node


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open: list[Node] = [[]]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        node = [tag, {_SVG_NAMES.get(name, name): value or "" for name, value in attrs}]
        self.open[-1].append(node)
        self.open.append(node)

    def handle_endtag(self, tag: str) -> None:
        self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].append(data if data.strip() else " ")
