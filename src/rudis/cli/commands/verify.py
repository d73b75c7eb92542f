from pathlib import Path
from typing import Annotated

import typer

from rudis.base.errors import located
from rudis.base.files import read_text, source_name
from rudis.base.game import Passage
from rudis.bout.record import FORMAT, MAX_RECORD, parse_record
from rudis.bout.story import render
from rudis.bout.verdict import Verdict
from rudis.cli import options
from rudis.cli.output import print_json

FAULT = 1


def command(
    file: Annotated[Path, typer.Argument(help="A record or a pasted thread; - is standard input.")],
    style: options.Format = "text",
    as_json: options.AsJson = False,
) -> None:
    """Check a record or a bout fought by post, and name the first thing that does not hold."""
    with located(source_name(file)):
        verdict = _check(read_text(file, MAX_RECORD))
    if as_json or style == "json":
        print_json(verdict.bout.summary() | _findings(verdict))
    else:
        print(render(_passages(verdict), style))
    if verdict.fault:
        raise typer.Exit(FAULT)


def _check(text: str) -> Verdict:
    from rudis.bout.audit import audit
    from rudis.post.scan import looks_like_post
    from rudis.post.thread import check_thread

    # A chat log may begin with a brace too, and a record may quote a post in its role-play.
    if text.lstrip().startswith("{") and (f'"{FORMAT}"' in text or not looks_like_post(text)):
        return audit(parse_record(text))
    return check_thread(text)


def _findings(verdict: Verdict) -> dict[str, object]:
    from rudis.post.thread import ThreadVerdict

    found: dict[str, object] = {"fault": verdict.fault, "notes": list(verdict.notes)}
    if not isinstance(verdict, ThreadVerdict):
        return found | {"next": next(iter(verdict.bout.waiting_for), None)}
    # By post a fighter may owe an opening, which the bout knows nothing of.
    waiting = [verdict.next] if verdict.next else []
    return found | {"next": verdict.next, "waiting_for": waiting, "open": verdict.open}


def _passages(verdict: Verdict) -> list[Passage]:
    bout, fault = verdict.bout, verdict.fault
    title = Passage(f"{bout.game.name.title()}: {' against '.join(bout.fighters)}", ())
    passages = [title, *bout.passages()]
    if verdict.notes:
        passages.append(Passage("Notes" if fault else "Checked", verdict.notes))
    if fault:
        passages.append(Passage("Fault", (f"{fault[0].upper()}{fault[1:]}.",)))
    return passages
