"""A report as HTML: the article alone, or one file that needs no other."""

import base64
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from rudis.analysis.advice import percent
from rudis.analysis.results import Progress, quiet
from rudis.lab.ardor.charts import CLOSE_CALL
from rudis.lab.charts.draw import draw
from rudis.lab.charts.shapes import Chart
from rudis.lab.finding import signed
from rudis.lab.report.changes import changes
from rudis.lab.report.reading import Reading

_SECTIONS = {
    "endings": "How bouts end",
    "habits": "How often each choice is made",
    "play": "What to do when",
    "edges": "What makes the difference",
}


class _Figure(NamedTuple):
    """With no chart, this version has nothing to set beside the other's."""

    reading: Reading
    chart: Chart | None
    svg: str


def article(readings: Sequence[Reading], progress: Progress = quiet, *, level: int = 1) -> str:
    """The report on one version or two, under a heading of this level. It has no inline style."""
    sections = []
    for done, (name, title) in enumerate(_SECTIONS.items()):
        progress("Drawing", done / len(_SECTIONS))
        sections.append((name, title, list(_figures(readings, name))))
    return _templates().get_template("article.html").render(
        readings=readings,
        game=readings[0].study.game,
        changes=changes([reading.study.game for reading in readings]),
        sections=sections,
        close_call=CLOSE_CALL,
        version=version("rudis"),
        level=level,
    )  # fmt: skip


def document(readings: Sequence[Reading], progress: Progress = quiet) -> str:
    page = _templates().get_template("document.html")
    styles = _arena_styles() + stylesheet()
    return page.render(readings=readings, article=article(readings, progress), styles=styles)


def stylesheet() -> str:
    return (files(__package__) / "templates/report.css").read_text("utf-8")


def _arena_styles() -> str:
    """The arena's colours and type, so that the two look alike, with the fonts written in."""
    static = files("rudis") / "web/static"

    def embedded(match: re.Match[str]) -> str:
        font = base64.b64encode((static / match[1]).read_bytes()).decode()
        return f"url(data:font/woff2;base64,{font})"

    styles = (static / "css/base.css").read_text("utf-8")
    return re.sub(r'url\("\.\./(fonts/[^"]+)"\)', embedded, styles)


def _figures(readings: Sequence[Reading], section: str) -> Iterator[_Figure]:
    by_slot = [{chart.slot: chart for chart in each.charts[section]} for each in readings]
    for slot in dict.fromkeys(slot for charts in by_slot for slot in charts):
        for reading, charts in zip(readings, by_slot, strict=True):
            chart = charts.get(slot)
            yield _Figure(reading, chart, draw(chart) if chart else "")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("rudis.lab.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"percent": percent, "signed": signed}
    return templates
