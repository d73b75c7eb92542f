"""Checking whatever was handed in: a record or a thread."""

from rudis.base.text import unfence
from rudis.bout.audit import audit
from rudis.bout.record import FORMAT, parse_record
from rudis.bout.verdict import Verdict
from rudis.post.scan import looks_like_post
from rudis.post.thread import ThreadVerdict, check_thread


def verify(text: str) -> Verdict:
    # A chat log may begin with a brace too, and a record may quote a post in its role-play.
    braced = unfence(text).lstrip().startswith("{")
    if braced and (f'"{FORMAT}"' in text or not looks_like_post(text)):
        return audit(parse_record(text))
    return check_thread(text)


def summarise(verdict: Verdict) -> dict[str, object]:
    """What `rudis verify --json` prints."""
    found = verdict.bout.summary() | {"fault": verdict.fault, "notes": list(verdict.notes)}
    if not isinstance(verdict, ThreadVerdict):
        return found | {"next": next(iter(verdict.bout.waiting_for), None)}
    # By post a fighter may owe an opening, which the bout knows nothing of.
    waiting = [verdict.next] if verdict.next else []
    return found | {"next": verdict.next, "waiting_for": waiting, "open": verdict.open}
