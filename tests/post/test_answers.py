"""Which plain words count as a Gladius answer or as a yield."""

import pytest

from tests.post.table import ANSWER, FIRST, WAIT, Table, check

OTHER = "forward 1, stab, guard stab"


def answer(table):
    duel = table.duel
    return duel.answer and str(duel.answer.order)


@pytest.mark.parametrize(
    "words",
    [
        f"Blue: {ANSWER}",
        f"<Blue> Blue: {ANSWER}",
        f"<blue> Red: {ANSWER}",
        f"[b]Blue:[/b] “{ANSWER}”",
        "* Blue stands, lunges, shield against a lunge",
        "Blue: stand, lunge,\nguard lunge\n-- \nI always stab first",
        "Blue: stand, lunge, gua\nrd lunge",
        "Blue: stand, l\nunge, guard\nlunge",
        "<Blue> stand, lunge,\n<Blue> guard lunge",
        f"Blue: {ANSWER}\nNever retire, never stab",
        f"Blue:\n{ANSWER}",
        f"Blue\n\n{ANSWER}",
        f"Blue wrote:\n{ANSWER}",
        f"#4 Blue · 3 May 2026\n{ANSWER}",
        f"Post by Blue » Tue May 05, 2026 9:04 pm\n> {OTHER}\n{ANSWER}",
        f"Blue — Today at 9:04 PM\nhm, let me think\n\n{ANSWER}",
        "Blue — Today at 9:04 PM\nMove: stand\nAttack: lunge\nGuard: lunge",
        f"Blue: [quote]{OTHER}[/quote] {ANSWER}",
        f"Blue: [quote=Red]\n{OTHER}\n[/quote]\n{ANSWER}",
        f"-- \nRed\nBlue: {ANSWER}",
        f"Red wrote:\n> Your move\nBlue: {ANSWER}",
        f"[21:04] <Red> > Your move\n[21:05] <Blue> {ANSWER}",
        f"21:04\tBlue\t{ANSWER}",
        f"[quote]never closed\n\nBlue: {ANSWER}",
    ],
)
def test_an_answer_is_found_as_people_write_it(gladius, words):
    assert answer(gladius.say(words)) == ANSWER


@pytest.mark.parametrize(
    "words",
    [
        f"Green: {ANSWER}",
        f"Red: {ANSWER}",
        f"<Green> Blue: {ANSWER}",
        f"Red — Today at 9:04 PM\nBlue: {ANSWER}",
        f"> Blue: {ANSWER}",
        f"<Blue> > {ANSWER}",
        f"[quote]\nBlue: {ANSWER}\n[/quote]",
        f"Come on, Blue!\n{ANSWER}",
        f"Blue: hm\nGreen\n{ANSWER}",
        f"Blue — Today at 9:04 PM\nhm\nGreen — Today at 9:05 PM\n{ANSWER}",
        "Blue: nice stab!",
        "Blue: forward 1, guard blow\nBlue: ouch, that stab",
        "Blue: I will never\nyield",
        "Blue: I yield\nto nobody",
        "<Blue> Red: yield",
        "Green: I yield",
        ANSWER,
    ],
)
def test_other_words_are_no_answer(gladius, words):
    verdict = gladius.say(words).verdict()
    assert (verdict.next, verdict.fault) == ("Blue", None)


@pytest.mark.parametrize(
    ("words", "why"),
    [("stand, lunge", "has no guard"), ("retire, stab, guard blow", "no such move as retire 1")],
)
def test_an_unclear_or_illegal_answer_is_explained_and_may_be_given_again(gladius, words, why):
    verdict = gladius.say(f"Blue: {words}").verdict()
    assert verdict.next == "Blue"
    assert any("line 2" in note and why in note for note in verdict.notes)
    assert answer(gladius.say(f"Blue: {ANSWER}")) == ANSWER


def test_the_last_clear_answer_before_the_opening_counts(gladius):
    gladius.say(f"Blue: {OTHER}", f"Blue: sorry, I meant {ANSWER}", "Blue: stab, maybe lunge")
    verdict = gladius.post(0).say(f"Blue: {OTHER}").verdict()
    assert verdict.fault is None
    assert str(verdict.bout.steps[0].entries[1].order) == ANSWER


def test_the_program_can_correct_an_answer_and_correct_it_back(gladius):
    assert answer(gladius.post(1, ANSWER).post(1, OTHER)) == OTHER
    assert answer(gladius.post(1, ANSWER)) == ANSWER
    assert gladius.post(0).verdict().fault is None


def test_an_answer_may_be_repeated_word_for_word_in_later_rounds(gladius):
    for _ in range(3):
        gladius.say(f"Blue: {WAIT}").post(0, WAIT)
    verdict = gladius.verdict()
    assert (verdict.fault, verdict.bout.turn, verdict.next) == (None, 4, "Blue")


def test_a_stray_copy_of_an_old_answer_does_not_overrule_a_new_one(gladius):
    gladius.say(f"Blue: {WAIT}").post(0, WAIT).say(f"Blue: {ANSWER}", f"Blue: {WAIT}")
    assert answer(gladius) == ANSWER
    assert answer(gladius.say(f"Blue: correction, {WAIT}")) == WAIT


def test_an_answer_given_before_the_seal_does_not_count(gladius):
    gladius.say(f"Blue: {WAIT}").post(0).say(f"Blue: {ANSWER}")
    assert any("no order is sealed yet" in note for note in gladius.verdict().notes)
    assert gladius.post(0, WAIT).verdict().next == "Blue"


@pytest.mark.parametrize("cut", [60, 100, 130, 250, None])
def test_the_story_in_a_post_is_never_an_order(cut):
    table = Table("gladius", WAIT).say(f"Blue: {WAIT}").post(0, WAIT)
    verdict = table.say(f"Blue: {table.messages[-1][:cut]}").verdict()
    assert (verdict.next, verdict.fault) == ("Blue", None)


def test_the_first_to_answer_takes_an_open_challenge():
    table = Table("gladius", FIRST, named=False)
    table.say("Green: I give up", "Green: lunge!", f"Red: {OTHER}")
    assert table.verdict().open
    verdict = table.say(f"Ann: {ANSWER}", f"Blue: {OTHER}").post(0).verdict()
    assert (verdict.bout.fighters, verdict.bout.winner) == (("Red", "Ann"), "Ann")
    assert (verdict.fault, verdict.open) == (None, False)


@pytest.mark.parametrize("game", ["gladius", "ardor"])
@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("words", [None, "yield", "Well fought. I yield."])
@pytest.mark.parametrize("posts", [1, 2])
def test_either_fighter_may_yield_at_any_time(request, game, seat, words, posts):
    table = request.getfixturevalue(game).play(0, posts)
    table.say(f"{table.names[seat]}: {words}") if words else table.post(seat, "yield")
    verdict = table.verdict()
    assert (verdict.fault, verdict.next) == (None, None)
    assert verdict.bout.winner == table.names[1 - seat]


def test_a_yield_that_crosses_the_opponents_post_counts_either_way(gladius):
    gladius.say(f"Blue: {WAIT}")
    opening, yielding = gladius.draft(0, WAIT), gladius.draft(1, "yield")
    for crossed in ([opening, yielding], [yielding, opening]):
        verdict = check(*gladius.messages, *crossed)
        assert (verdict.fault, verdict.bout.winner) == (None, "Red")


def test_plain_words_are_no_ardor_defence(ardor):
    verdict = ardor.say("Blue: parry").verdict()
    assert verdict.next == "Blue"
    assert any("needs rudis post" in note for note in verdict.notes)
