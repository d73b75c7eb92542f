import html
import re

import pytest
from markdown_it import MarkdownIt

from rudis import Bout

NAMES = [
    *["**Red**", "[x](http://a.b)", "<script>", "# Red", "1. Red", "- Red", "`Red`", "R&amp;d"],
    *["[url=x]Red[/url]", "~~Red~~", "_Red_", "Red\\", "> Red", "+ Red", "![x](y)"],
]


def story(name, style):
    bout = Bout("gladius", [name, "Blue"])
    bout.order(name, "0 lunge lunge")
    bout.order("Blue", "2 stab blow")
    return bout.story(style)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_markdown(name):
    render = MarkdownIt("commonmark").enable("strikethrough").render
    expected = render(story("Plain", "markdown")).replace("Plain", html.escape(name))
    assert render(story(name, "markdown")) == expected


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_bbcode(name):
    assert set(re.findall(r"\[.*?\]", story(name, "bbcode"))) == {"[b]", "[/b]"}


def test_a_name_pings_nobody_and_links_nowhere():
    assert story("@everyone www.a.b http://a.b", "markdown").startswith(
        r"**Gladius: \@everyone www\.a.b http\://a.b against"
    )
