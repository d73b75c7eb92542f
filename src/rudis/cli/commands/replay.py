from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from rudis.bout.bout import Bout
from rudis.bout.record import load
from rudis.cli import options
from rudis.cli.output import print_bout, print_json


def command(
    file: Annotated[Path, typer.Argument(help="A record; - is standard input.")],
    review: Annotated[
        bool, typer.Option("--review", help="Mark each choice with what it cost.")
    ] = False,
    style: options.Format = "text",
    as_json: options.AsJson = False,
) -> None:
    """Retell a record, under the settings that it holds."""
    bout = load(file)
    style = "json" if as_json else style
    if review:
        _print_review(bout, style)
    else:
        print_bout(bout, style)


def _print_review(bout: Bout, style: options.Format) -> None:
    from rudis.analysis.review import review
    from rudis.cli.progress import progress_display
    from rudis.cli.reviewed import reviewed_story

    with progress_display() as progress:
        marks = review(bout, progress=progress)
    if style == "json":
        print_json(bout.summary() | {"review": [asdict(mark) for mark in marks]})
    else:
        print(reviewed_story(bout, marks, style))
