"""The report's stylesheets."""

import base64
import re
from importlib.resources import files


def report_styles() -> str:
    return (files(__package__) / "templates/report.css").read_text("utf-8")


def arena_styles() -> str:
    """The arena's colours and type, so that the two look alike, with the fonts written in."""
    static = files("rudis") / "web/static"

    def embedded(match: re.Match[str]) -> str:
        font = base64.b64encode((static / match[1]).read_bytes()).decode()
        return f"url(data:font/woff2;base64,{font})"

    styles = (static / "css/base.css").read_text("utf-8")
    return re.sub(r'url\("\.\./(fonts/[^"]+)"\)', embedded, styles)
