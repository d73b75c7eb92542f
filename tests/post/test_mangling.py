"""Whole bouts, passed through what forums and people do to text, must read the same."""

import random
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rudis.post.thread import check_thread
from tests.post.table import CODE, FIRST, Table, check, fix_keys, post_in, spoil

NAMES = [("Red", "Blue"), ("Zoë O'Hara", "Борис"), ("sir_lance", "Mad Max")]
TALK = [
    "Green: forward 2, lunge, guard stab",
    "<Green> I yield",
    "Green: nice one {0}! Rudis 1 is fun",
    "{0}: good luck",
    "{1}: ouch, that stab!",
    "-- \nSent from my phone. Always lunge first.",
    "* Green has quit (Ping timeout)",
    "x" * 2500,
]
QUOTES = [
    lambda text: textwrap.indent(textwrap.fill(text, 60), "> "),
    lambda text: f'[quote="Somebody, post: 12"]{text}[/quote]',
    lambda text: f"[QUOTE]\n[quote]hm[/quote]\n{text}\n[/QUOTE]",
    lambda text: f"> {text[: len(text) * 2 // 3]}...",
    lambda text: f"> {text[:-7]}",
    lambda text: f"Somebody said:\n{text}\nClick to expand...",
    lambda text: f"> {spoil(text)}" if CODE.search(text) else f"> {text}",
]
FRAMES = [
    "{name}: {text}",
    "<{name}> {text}",
    "[21:04] <{name}> {text}",
    "**{name}:** {text}",
    "{name} — Today at 9:04 PM\n{text}",
    "\nPosted by {name} on 3 May 2026, 21:04\n\n{text}\n",
    "\n{name}\nMember\nJoined: 2019\n#12\n{name}: {text}\n",
]


def play(monkeypatch, seed):
    chance = random.Random(seed)
    fix_keys(monkeypatch, seed)
    game, order, changes = chance.choice(
        [
            ("gladius", FIRST, {"wounds_to_win": 2}),
            ("gladius", "stand, blow, guard blow", {"moves": [0], "attacks.spear": 3}),
            ("ardor", "engage", {}),
            ("ardor", "hold", {"ground": "~,....\n~,12.^\n~,..##"}),
        ]
    )
    style = chance.choice(["text", "markdown", "bbcode"])
    names = chance.choice(NAMES)
    return Table(game, order, changes, names, chance.random() < 0.5, style).play(seed, 11)


def mangle(table, chance):
    frame, out, seen = chance.choice(FRAMES), [], []
    for number, message in enumerate(table.messages):
        name, _, words = message.partition(": ")
        if name not in table.names:
            name, words = table.names[post_in(message).seat], message
        words = bend(words, chance)
        if seen and chance.random() < 0.4:
            out.append(chance.choice(QUOTES)(chance.choice(seen)))
        out += [frame.format(name=name, text=words)] * chance.choice([1, 1, 2])
        seen.append(message)
        if number and chance.random() < 0.5:
            out.append(chance.choice(TALK).format(*table.names))
        if chance.random() < 0.2 and CODE.search(earlier := chance.choice(seen)):
            out.append(earlier)
    return "\n".join(out).replace("\n", chance.choice(["\n", "\r\n"]))


def bend(words, chance):
    if chance.random() < 0.3:
        words = CODE.sub(lambda code: code[0].upper(), words)
    if chance.random() < 0.3:
        gap, size = chance.choice([" ", "\u200b", "\u00ad", "<wbr>"]), chance.randint(3, 50)
        words = CODE.sub(lambda code: gap.join(textwrap.wrap(code[0], size)), words)
    if chance.random() < 0.3:
        words = words.replace("'", "’").replace(" ", chance.choice([" ", "\u00a0"]))
    if chance.random() < 0.4 and "<wbr>" not in words:
        words = textwrap.fill(words, chance.randint(12, 80))
    return words


def standing(verdict):
    return verdict.fault, verdict.next, verdict.bout.summary()


@given(seed=st.integers(0, 10**6))
def test_a_mangled_thread_reads_as_the_clean_one(monkeypatch, seed):
    table = play(monkeypatch, seed)
    clean = table.verdict()
    assert clean.fault is None
    assert standing(check_thread(mangle(table, random.Random(seed)))) == standing(clean)


@pytest.mark.parametrize("seed", range(8))
def test_pages_that_overlap_change_nothing(monkeypatch, seed):
    messages = play(monkeypatch, seed).messages
    for end in range(2, len(messages) + 1):
        twice = check(*messages[:end], *messages[:end])
        assert standing(twice) == standing(check(*messages[:end]))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("change", [str.upper, str.lower, lambda text: textwrap.fill(text, 33)])
def test_case_and_wrapping_of_whole_posts_change_nothing(monkeypatch, seed, change):
    table = play(monkeypatch, seed)
    changed = check(*(change(each) if CODE.search(each) else each for each in table.messages))
    assert standing(changed) == standing(table.verdict())


@pytest.mark.parametrize("width", range(20, 130, 9))
def test_a_chat_client_may_split_a_post_into_several_messages(ardor, width):
    ardor.post(1, "parry").post(0, "hold")
    lines = [
        f"[21:04] <{ardor.names[number % 2]}> {message[at : at + width]}"
        for number, message in enumerate(ardor.messages)
        for at in range(0, len(message), width)
    ]
    assert standing(check(*lines)) == standing(ardor.verdict())


def test_codes_alone_are_enough(ardor):
    ardor.play(1)
    codes = CODE.findall(ardor.text)
    assert standing(check(*codes)) == standing(ardor.verdict())
    assert standing(check("".join(codes))) == standing(ardor.verdict())


@settings(max_examples=40)
@given(seed=st.integers(0, 10**6), noise=st.text(max_size=30), at=st.floats(0, 1))
def test_no_edit_can_change_the_orders_of_a_turn_that_was_opened(monkeypatch, seed, noise, at):
    table = play(monkeypatch, seed % 6)
    start = len(table.messages[0]) + 1
    cut = start + int(at * (len(table.text) - start))
    edited = check_thread(table.text[:cut] + noise + table.text[cut + seed % 9 :]).bout.steps
    true = table.verdict().bout.steps
    assert [step.entries for step in edited] == [step.entries for step in true[: len(edited)]]
