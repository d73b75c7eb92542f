"""A bout's story with the solver's marks in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rudis.analysis.review import Mark, caveat
from rudis.base.game import Passage
from rudis.base.text import count
from rudis.bout.bout import Bout
from rudis.bout.story import Style, render

_SCALE = "A cost is what a choice gave away against best play: a win is +1, a draw 0, a loss -1."
_NOTHING = 0.0005


def reviewed_story(bout: Bout, marks: Sequence[Mark], style: Style) -> str:
    by_step = defaultdict(list)
    for mark in marks:
        by_step[mark.step].append(_remark(bout, mark))
    passages = [
        Passage(heading, (*lines, *by_step[step]))
        for step, (heading, lines) in enumerate(bout.passages())
    ]
    totals = (
        _total(name, [m for m in marks if m.seat == s]) for s, name in enumerate(bout.fighters)
    )
    title = Passage(bout.title, ())
    notes = filter(None, (_SCALE, caveat(bout, marks)))
    return render([title, *passages, Passage("Review", (*totals, *notes))], style)


def _remark(bout: Bout, mark: Mark) -> str:
    remark = f"({mark.label}) {bout.fighters[mark.seat]}'s {mark.order}"
    if mark.cost < _NOTHING:
        return f"{remark} cost nothing."
    return f"{remark} cost {mark.cost:.3f}. Best was {mark.best}."


def _total(name: str, marks: Sequence[Mark]) -> str:
    labels = Counter(mark.label for mark in sorted(marks, key=lambda mark: mark.cost))
    tally = ", ".join(f"{label} {number}" for label, number in labels.items())
    cost = sum(mark.cost for mark in marks)
    return f"{name} gave away {cost:.3f} in {count(len(marks), 'choice')}" + (
        f": {tally}." if tally else "."
    )
