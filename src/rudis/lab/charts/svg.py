"""Making matplotlib's SVG fit to stand inside a page that allows no inline style."""

import re
from xml.etree import ElementTree

# The page's face is small for its size, beside the one by which matplotlib places the text.
_TEXT_SCALE = 1.2
_KEPT_STYLES = re.compile(r"(fill|stroke)(-\w+)?|opacity|text-anchor|font-weight")


def for_page(svg: bytes, label: str) -> str:
    """One `<svg>` that scales with its box. It has no ids, so any number can share a page."""
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    for element in root.iter():
        element[:] = [child for child in element if child.tag not in ("metadata", "defs")]
        for name in ("id", "clip-path"):
            element.attrib.pop(name, None)
        _style_to_attributes(element)
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": label}
    return re.sub(r"\s*\n\s*", " ", ElementTree.tostring(root, "unicode"))


def _style_to_attributes(element: ElementTree.Element) -> None:
    for rule in element.attrib.pop("style", "").split(";"):
        name, _, value = (part.strip() for part in rule.partition(":"))
        if _KEPT_STYLES.fullmatch(name):
            element.set(name, value)
        elif name in ("font", "font-size") and (size := re.search(r"([\d.]+)px", value)):
            element.set("font-size", f"{float(size[1]) * _TEXT_SCALE:.3g}")
