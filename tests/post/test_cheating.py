"""Each kind of cheating is caught, and damage is not called cheating."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rudis import RudisError, load_game
from rudis.post.code import MARK, write_code
from rudis.post.posts import link, seal
from rudis.post.terms import pack_settings
from tests.post.table import ANSWER, CODE, FIRST, WAIT, Table, check, code_of, post_in, spoil

GAME = load_game("gladius")
ORDERS = [str(order) for order in GAME.orders(GAME.start(), 0)]


def forged(table, index, **changes):
    messages = list(table.messages)
    messages[index] = code_of(replace(post_in(messages[index]), **changes))
    return check(*messages)


def test_a_seal_opens_to_no_other_order(gladius):
    opening = post_in(gladius.say(f"Blue: {ANSWER}").post(0).messages[2])
    for order in set(ORDERS) - {FIRST}:
        verdict = forged(gladius, 2, round=opening.round._replace(order=order))
        assert verdict.fault.startswith("post 3 (line 3) does not hold: it is a false opening")
        assert verdict.bout.steps == []


@given(salt=st.binary(min_size=16, max_size=16))
def test_an_attacker_cannot_open_to_another_secret(ardor, salt):
    if len(ardor.messages) == 1:
        ardor.post(1, "parry").post(0)
    assert "false opening" in forged(ardor, 2, salt=salt).fault


def test_nothing_in_the_opening_post_moves_the_coins():
    table = Table("ardor", "engage", {"first.skills.engage": 100, "first.ardor": 100})
    table.post(1, "evade")
    openings = [table.draft(0, order) for order in (None, "hold", "engage", "strike head")]
    assert len(set(openings)) == 4
    assert len({check(*table.messages, each).bout.steps[1].event for each in openings}) == 1


def test_the_defenders_randomness_moves_the_coins(ardor):
    defence, heads = post_in(ardor.draft(1, "parry")), set()
    for number in range(8):
        ardor.messages[1:] = [code_of(replace(defence, nonce=bytes([number] * 16)))]
        heads.add(ardor.post(0).verdict().bout.steps[1].event.heads)
    assert len(heads) > 4


def test_a_seal_is_bound_to_every_other_part_of_its_post(gladius):
    post = post_in(gladius.say(f"Blue: {WAIT}").post(0, WAIT).messages[2])
    others = [{"number": 5}, {"seat": 1}, {"parent": bytes(20)}, {"salt": bytes(16)}, {}]
    assert len({seal(replace(post, **each), bytes(16), WAIT) for each in others}) == len(others)


def test_a_seal_cannot_be_used_again(gladius):
    gladius.say(f"Blue: {WAIT}").post(0, WAIT)
    first, third = post_in(gladius.messages[0]), post_in(gladius.messages[2])
    again = replace(third, seal=first.seal)
    reopened = replace(third, number=5, parent=link(again), seal=b"")
    verdict = check(*gladius.messages[:2], code_of(again), f"Blue: {WAIT}", code_of(reopened))
    assert "post 5 (line 5) does not hold: it is a false opening" in verdict.fault


@pytest.mark.parametrize(
    ("edit", "found"),
    [
        ("Blue: stand, lunge, guard stab", "reads 'stand, lunge, guard stab'"),
        ("Blue: hm", "no clear answer"),
        (f"Green: {ANSWER}", "no clear answer"),
        (f"Blue: {ANSWER}\nBlue: {WAIT}", f"reads '{WAIT}'"),
    ],
)
def test_an_answer_edited_after_the_opening_is_caught(gladius, edit, found):
    gladius.say(f"Blue: {ANSWER}").post(0).messages[1] = edit
    fault = gladius.verdict().fault
    assert fault.startswith("post 3")
    assert found in fault
    assert "edited" in fault


def test_the_challenger_cannot_choose_among_those_who_answer():
    table = Table("gladius", FIRST, named=False).say(f"Blue: {ANSWER}").post(0)
    table.messages.insert(1, f"Ann: {ANSWER}")
    assert "somebody other than Ann" in table.verdict().fault


@pytest.mark.parametrize("change", [{"orders": ("evade",)}, {"nonce": bytes(16)}])
def test_a_defence_edited_after_the_opening_is_caught(ardor, change):
    assert "does not follow post 2" in forged(ardor.post(1, "parry").post(0), 1, **change).fault


def test_a_changed_setting_is_caught(gladius):
    gladius.say(f"Blue: {ANSWER}").post(0)
    terms = post_in(gladius.messages[0]).challenge._replace(settings=pack_settings(GAME))
    assert "its settings, names or order changed" in forged(gladius, 0, challenge=terms).fault


@pytest.mark.parametrize("game", ["gladius", "ardor"])
def test_every_missing_turn_is_caught(request, game):
    messages = request.getfixturevalue(game).play(3, 9).messages
    assert len(messages) == 9
    for gone in range(1, 7):
        assert "missing" in check(*messages[:gone], *messages[gone + 1 :]).fault
    with pytest.raises(RudisError, match="the challenge, is missing"):
        check(*messages[1:])


@pytest.mark.parametrize(
    ("index", "change", "found"),
    [
        (0, {"seal": b""}, "the attack has no seal"),
        (0, {"orders": ("engage, 10 heads",)}, "only a game master"),
        (0, {"orders": ("engage +5",)}, "only a game master"),
        (0, {"orders": ("hold",)}, "a seal where none is due"),
        (0, {"orders": ("I engage",)}, "plain wording"),
        (0, {"orders": ("hold", "hold")}, "not Red's turn"),
        (1, {"nonce": b""}, "fresh randomness"),
        (1, {"orders": ("exposed",)}, "not exposed"),
        (1, {"seat": 0}, "not Red's turn"),
        (1, {"number": 7}, "its number should be 2"),
        (2, {"salt": b""}, "does not open the seal"),
    ],
)
def test_a_post_that_breaks_the_protocol_is_named(ardor, index, change, found):
    ardor.post(1, "parry").post(0)
    assert found in forged(ardor, index, **change).fault


def test_of_two_seals_for_one_turn_the_first_counts(gladius):
    gladius.say(f"Blue: {WAIT}")
    first, second = gladius.draft(0, WAIT), gladius.draft(0, ANSWER)
    verdict = gladius.say(first, second, f"Blue: {WAIT}").post(0).verdict()
    assert "post 3 (line 4) does not hold: Red has already made a different post" in verdict.fault
    assert str(verdict.bout.steps[1].entries[0].order) == WAIT


def two_seals(gladius):
    """Two posts for one turn, and the opening of the second."""
    start = list(gladius.say(f"Blue: {WAIT}").messages)
    first, second = gladius.draft(0, WAIT), gladius.draft(0, ANSWER)
    return start, first, second, gladius.say(second, f"Blue: {WAIT}").draft(0)


def test_a_second_seal_cannot_be_opened(gladius):
    start, first, second, opening = two_seals(gladius)
    verdict = check(*start, first, f"Blue: {WAIT}", second, opening)
    assert "different post" in verdict.fault
    assert len(verdict.bout.steps) == 1


@pytest.mark.parametrize("hide", [lambda post: f"> {post}", spoil])
def test_quoted_or_damaged_seals_leave_no_choice_for_later(gladius, hide):
    start, first, second, opening = two_seals(gladius)
    verdict = check(*start, hide(first), hide(second), f"Blue: {WAIT}", second, opening)
    assert verdict.fault
    assert len(verdict.bout.steps) == 1


def test_a_second_challenge_does_not_replace_the_first(gladius):
    verdict = gladius.say(*Table("gladius", WAIT).messages).verdict()
    assert "second challenge" in verdict.fault
    assert verdict.bout.game.settings.wounds_to_win == 3


def test_other_peoples_bout_in_the_same_room_is_passed_over(gladius):
    others = Table("ardor", "engage", names=("Ann", "Bob")).play(0, 5)
    verdict = gladius.say(*others.messages, f"Blue: {ANSWER}").post(0).verdict()
    assert (verdict.fault, verdict.bout.turn) == (None, 2)


@pytest.mark.parametrize("frame", ["<Red> {}", "Red — Today at 9:04 PM\n{}"])
def test_a_fighter_cannot_post_for_the_other(ardor, frame):
    assert "Red posted it" in ardor.say(frame.format(ardor.draft(1, "yield"))).verdict().fault


def test_an_invented_quotation_counts_for_nothing(ardor):
    verdict = ardor.say(f"> {ardor.draft(1, 'yield')}").verdict()
    assert (verdict.fault, verdict.next) == (None, "Blue")


def test_a_fighter_who_has_yielded_cannot_fight_on(ardor):
    assert "after the end" in ardor.say("Blue: I yield", ardor.draft(1, "parry")).verdict().fault


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("wounds_to_win=3", "wounds_to_win=1"),
        ("Distance 2", "Distance 1"),
        ("Distance 2", "Distance 12"),
        ("Red is wounded", "Blue is wounded"),
        ("ordered forward 2, stab", "ordered forward 2, lunge"),
    ],
)
def test_words_that_belie_the_code_are_a_fault_and_the_code_counts(gladius, true, false):
    honest = gladius.say(f"Blue: {ANSWER}").post(0, WAIT).verdict()
    verdict = check(gladius.text.replace(true, false))
    assert "its words say" in verdict.fault
    assert verdict.bout.summary() == honest.bout.summary()


def test_words_of_ones_own_are_only_remarked_on(ardor):
    verdict = check(f"Ardor, post 1. Steel rings in the yard. {CODE.search(ardor.text)[0]}")
    assert verdict.fault is None
    assert any("Only its code counts" in note for note in verdict.notes)


@pytest.mark.parametrize("index", [1, 2])
def test_any_changed_letter_is_called_damage(ardor, index):
    messages = ardor.post(1, "parry").post(0).messages
    for at in range(len(CODE.search(messages[index])[0])):
        verdict = check(*messages[:index], spoil(messages[index], at), *messages[index + 1 :])
        assert verdict.fault.startswith(f"post {index + 1} (line {index + 1}) is damaged")


def test_a_damaged_post_is_mended_by_a_whole_copy(gladius):
    gladius.say(f"Blue: {WAIT}").post(0, WAIT).say(f"Blue: {ANSWER}").post(0)
    first, answer, third, *rest = gladius.messages
    for thread in (
        [first, answer, spoil(third), *rest, third],
        [first, answer, third[:-30], f"> {third}", *rest],
        [spoil(first), answer, f"> {first}", third, *rest],
    ):
        assert (check(*thread).fault, check(*thread).bout.turn) == (None, 3)


def test_a_damaged_opening_does_not_let_the_answer_be_changed(gladius):
    gladius.say(f"Blue: {ANSWER}")
    gladius.say(gladius.draft(0, WAIT)[:-40], f"Blue: {WAIT}")
    verdict = gladius.post(0, WAIT).verdict()
    assert (verdict.fault, verdict.next) == (None, "Blue")
    assert str(verdict.bout.steps[0].entries[1].order) == ANSWER


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("", "no bout here"),
        ("Red: forward 2, stab, guard blow", "no bout here"),
        (f"{MARK}1abcdefgh02000", "damaged"),
        (write_code(b"new", version="2"), "has version 2"),
        ("x" * 4_000_001, "over the limit"),
        ("\n" * 100_001, "over the limit"),
    ],
    ids=["empty", "script", "damaged", "newer", "long", "tall"],
)
def test_what_is_no_thread_is_refused(text, found):
    with pytest.raises(RudisError, match=found):
        check(text)
