"""Following one bout through a thread: which copies and which words count, and what is amiss."""

from rudis.base.errors import OrderError, RudisError, UnclearOrder
from rudis.base.text import excerpt
from rudis.bout.bout import Entry
from rudis.bout.orders import Stop
from rudis.post import story
from rudis.post.answers import Ear, Effort, Heard
from rudis.post.duel import Duel, is_yield
from rudis.post.findings import OLDEST_FIRST, Findings, Halt
from rudis.post.posts import Post, link
from rudis.post.scan import Sighting
from rudis.post.talk import Speech


class Reading:
    """A bout as far as the thread has been read."""

    def __init__(self, challenge: Post, findings: Findings, efforts: tuple[Effort, Effort]) -> None:
        self.duel = Duel(challenge)
        self._findings = findings
        # Onlookers have an allowance of their own, so that they cannot use up the fighters'.
        self._ear, self._other_ear = (Ear(self.duel.bout.game, effort) for effort in efforts)
        self._unclaimed: dict[str, int] = {}
        """Where orders stand that may be answers to this seal, but are credited to no fighter."""
        self._links = {self.duel.head}
        self._quitter: int | None = None
        self._damaged: Sighting | None = None
        """A post since the last good one that cannot be read."""
        self._old_wordings: set[str] = set()
        self._wordings: set[str] = set()
        """Of the answers to this round's seal, and above to earlier seals."""
        self._answer_is_new = False

    def knows(self, post: Post) -> bool:
        """Whether a post follows one of this bout."""
        return post.parent in self._links

    def see(self, post: Post, seen: Sighting, speaker: str) -> None:
        """Take the first copy of a post."""
        duel, where = self.duel, self._findings.place(seen.start, post.number)
        if duel.bout.finished:
            self._after_end(post, where)
        elif post.parent == duel.head or (is_yield(post) and self.knows(post)):
            self._check_speaker(post, where, speaker)
            self._apply(post, seen, where)
        elif not self.knows(post):
            raise Halt(self._gap(post, where))
        elif duel.is_aside(post):
            self._findings.remark(f"The answer in {where} came after the opening, too late.")
        else:
            self._findings.flag(
                f"{where} does not hold: {duel.bout.fighters[post.seat]} has already made a "
                "different post for this turn. Only the first counts"
            )

    def _after_end(self, post: Post, where: str) -> None:
        if self._quitter not in (None, post.seat):
            self._findings.remark(f"The yield came before {where}, which does not count.")
        elif is_yield(post):
            self._findings.remark(f"The bout was over before the yield in {where}.")
        else:
            self._findings.flag(f"{where} does not hold: it comes after the end of the bout")

    def _check_speaker(self, post: Post, where: str, speaker: str) -> None:
        seat, names = self.duel.seat_of(speaker), self.duel.bout.fighters
        if seat == 1 - post.seat:
            raise Halt(f"{where} does not hold: {names[seat]} posted it in the other's name")
        if speaker and seat is None and (self.duel.taken or not post.seat):
            self._findings.remark(
                f"The forum shows {names[post.seat]}'s posts as coming from {excerpt(speaker)}."
            )

    def _apply(self, post: Post, seen: Sighting, where: str) -> None:
        duel, told = self.duel, len(self.duel.bout.steps)
        if post.round and duel.hears_answers and not duel.answer:
            raise Halt(self._unanswered(post, where) + self._unclaimed_answer(post))
        if duel.is_aside(post) and not is_yield(post) and not self._may_answer(post.name):
            self._findings.remark(f"The answer in {where} came too late to count.")
            return
        try:
            duel.apply(post)
        except RudisError as error:
            cause = error.cause + self._unclaimed_answer(post)
            raise Halt(f"{where} does not hold: {cause}") from error
        if duel.is_aside(post):
            self._answer_is_new = True
            self._quitter = post.seat if is_yield(post) else None
        else:
            self._links.add(link(post))
            self._old_wordings |= self._wordings
            self._wordings, self._answer_is_new, self._unclaimed = set(), False, {}
        self._moved_on()
        self._check_words(post, seen, where, told)

    def _may_answer(self, name: str) -> bool:
        """An opening that was posted, even with a damaged code, has shown the sealed order."""
        duel = self.duel
        if name and duel.taken and duel.seat_of(name) != 1:
            return False
        return not (duel.answer and self._damaged and self._damaged.number != duel.number + 1)

    def _moved_on(self) -> None:
        self._damaged = None
        self._findings.drop_hints()

    def _check_words(self, post: Post, seen: Sighting, where: str, told: int) -> None:
        if seen.quoted or not any(map(str.isalnum, seen.words)):
            return
        if any(story.is_told(seen.words, each) for each in story.stories(self.duel, post, told)):
            return
        lies = [story.find_lie(seen.words, each) for each in story.stories(self.duel, post, told)]
        if lie := next(filter(None, lies), None):
            self._findings.flag(f"{where} does not hold: {lie}. The code counts")
        else:
            self._findings.remark(f"The words of {where} are not Rudis's. Only its code counts.")

    def _gap(self, post: Post, where: str) -> str:
        duel = self.duel
        if self._damaged:
            return self._damage(self._damaged)
        due = duel.number + (2 if duel.hears_answers else 1)
        if post.number > due:
            return f"post {due} is missing: {where} does not follow post {duel.number}"
        what = "its settings, names or order" if duel.number == 1 else "its order or seal"
        return (
            f"{where} does not hold: it does not follow post {duel.number} as that now stands. "
            f"That post has had {what} changed, or this one belongs to another bout"
        )

    def _unanswered(self, post: Post, where: str) -> str:
        assert post.round
        if self._damaged:
            return self._damage(self._damaged)
        return (
            f"{where} does not hold: it was opened against '{excerpt(post.round.answer)}', but no "
            "clear answer stands between the seal and the opening. The answer is missing, or was "
            "edited afterwards"
        )

    def _unclaimed_answer(self, post: Post) -> str:
        """An honest paste may have lost the name above the answer that an opening repeats."""
        offset = self._unclaimed.get(post.round.answer) if post.round else None
        if offset is None:
            return ""
        return f". Line {self._findings.line(offset)} has that order. {self._mend()}"

    def _mend(self) -> str:
        name = self.duel.bout.fighters[1]
        if self.duel.taken:
            return f"If it is {name}'s answer, write '{name}:' before it, on the same line"
        return f"If it is an answer, write its author's name before it, as in '{name}:'"

    def _damage(self, seen: Sighting) -> str:
        return (
            f"{self._findings.place(seen.start, seen.number)} is damaged: its code is cut short or "
            "fails its checksum. That is no sign of cheating: paste it again, or have it reposted"
        )

    def see_damage(self, seen: Sighting) -> None:
        """Remember a post that cannot be read, unless it is a copy of one that has been."""
        duel, number = self.duel, seen.number
        if duel.bout.finished:
            is_new = number == 1 and bool(seen.letters)
        elif seen.letters:
            is_new = number is None or number > duel.number
        else:
            is_new = (number or 0) >= duel.number_for(duel.to_post or 0)
        if is_new and not self._damaged:
            self._damaged = seen

    def finish(self) -> None:
        """The thread has no more to say of this bout."""
        if self._damaged:
            self._findings.flag(self._damage(self._damaged))

    def hear(self, speech: Speech) -> None:
        """Take plain words, which count only as a Gladius answer or as a yield."""
        duel = self.duel
        seat = duel.seat_of(speech.speaker)
        if seat is None and speech.named and not duel.taken:
            seat = 1
        if duel.bout.finished:
            return
        if seat is None or duel.seat_of(speech.under) == 1 - seat:
            self._overhear(speech)
            return
        answers = seat == 1 and duel.hears_answers
        heard = self._ear.hear(speech, duel.bout.fighters[1 - seat], answer=answers)
        try:
            if isinstance(heard, OrderError):
                if isinstance(heard, UnclearOrder) and answers:
                    self._hint(speech, str(heard))
            elif heard.order is Stop.YIELD:
                self._yield(speech, seat, heard)
            elif answers:
                self._answer(speech, heard)
            elif duel.hears_answers:
                self._pass_over(speech, heard)
            elif seat in duel.bout.waiting:
                early = duel.simultaneous and seat == 1
                self._hint(speech, "no order is sealed yet." if early else "it needs rudis post.")
        except RudisError as error:
            self._hint(speech, str(error))

    def hear_early(self, speech: Speech) -> None:
        """Take words from above the challenge, where no answer can be."""
        if self.duel.hears_answers and self._whole_order(speech):
            self._hint(speech, f"it stands before the challenge. {OLDEST_FIRST}.")

    def _whole_order(self, speech: Speech) -> Heard | None:
        alone = speech._replace(leads_in=False)
        heard = self._other_ear.hear(alone, self.duel.bout.fighters[0], answer=True)
        return None if isinstance(heard, OrderError) or heard.order is Stop.YIELD else heard

    def _overhear(self, speech: Speech) -> None:
        """Words that are no fighter's may still be an answer whose name the paste has lost."""
        if self.duel.hears_answers and (heard := self._whole_order(speech)):
            self._pass_over(speech, heard)

    def _pass_over(self, speech: Speech, heard: Heard) -> None:
        if self.duel.answer and self.duel.answer.order == heard.order:
            return
        self._unclaimed[str(heard.order)] = speech.offset
        if self.duel.seat_of(speech.speaker) == 1:
            why = f"it is in a message from {excerpt(speech.under, 60)}"
            self._hint(speech, f"{why}. {excerpt(speech.speaker, 60)} must post it himself.")
            return
        if speech.named or self.duel.seat_of(speech.speaker) == 0:
            why = f"it stands under the name {excerpt(speech.speaker, 60)}"
        else:
            why = "it may be quoted" if speech.hearsay else "it stands under no known name"
        self._hint(speech._replace(speaker=""), f"{why}. {self._mend()}.")

    def _yield(self, speech: Speech, seat: int, heard: Heard) -> None:
        # An onlooker's `I give up` must not take an open challenge.
        if speech.hearsay or (seat and not self.duel.taken and "yield" not in heard.wording):
            return
        if seat and not self.duel.taken:
            self.duel.take(speech.speaker)
        self.duel.bout.enter(Entry(seat, Stop.YIELD))
        self._quitter = seat
        self._moved_on()

    def _answer(self, speech: Speech, heard: Heard) -> None:
        repeats = heard.wording in self._old_wordings
        heard_before = repeats or heard.wording in self._wordings
        if not self._may_answer(speech.speaker):
            self._hint(speech, "it follows a damaged post. Answer again when that is mended.")
        elif (repeats and self._answer_is_new) or (speech.hearsay and heard_before):
            self._hint(speech, "it is taken for a copy of an earlier answer. Reword it if meant.")
        else:
            self.duel.hear(speech.speaker, heard.order)
            self._wordings.add(heard.wording)
            self._answer_is_new = not repeats
            self._findings.drop_hints()
            if self._damaged and self._damaged.number == self.duel.number + 1:
                self._damaged = None

    def _hint(self, speech: Speech, why: str) -> None:
        is_known = speech.named or self.duel.seat_of(speech.speaker) is not None
        whose = f"{excerpt(speech.speaker, 60)}'s " if speech.speaker and is_known else ""
        said = f"{whose}'{excerpt(speech.lines[0], 50)}'"
        self._findings.hint(speech.offset, f"{said} does not count: {why}")
