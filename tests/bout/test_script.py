from pathlib import Path

import pytest

from rudis import RudisError, load_game, referee

LOG = (Path(__file__).parents[1] / "cases/chat-log.txt").read_text()
ROUND = "Red: 1 lunge lunge\nBlue: 1 lunge lunge\n"


def test_the_shared_chat_log():
    bout, skipped = referee(load_game("gladius", {"wounds_to_win": 2}), LOG)
    assert (bout.fighters, bout.position.wounds, bout.finished) == (("Red", "Blue"), (1, 1), False)
    assert [each.line for each in skipped] == [1, 3, 6, 7, 9, 11]


@pytest.mark.parametrize(
    "shape",
    [
        *["{}: {}", "  {} :{}  ", "{}:\t{}", "<{}> {}", "<@{}> {}", "< {}> {}", "{}： {}"],
        *["**{}**: {}", "**{}:** {}", "*{}*: {}", "__{}__: {}", "**{}** {}", "**<{}>** {}"],
        *["[b]{}[/b]: {}", "[B]{}:[/B] {}", "<b>{}</b>: {}", "\x02{}\x02: \x0304{}\x03"],
        *["[color=red]{}[/color]: {}", "[b][color=#f00]{}[/color][/b]: {}", "[{}] {}"],
        *["21:04 <{}> {}", "[21:04:59] {}: {}", "(9:04 PM) {}: {}", "9:04 pm - {}: {}"],
        *[
            "2026-12-25T21:04:00Z {}: {}",
            "[12/25/26, 9:04:11 PM] {}: {}",
            "Dec 25 21:04:05 <{}> {}",
        ],
        *["25/12/2026, 21:04 - {}: {}", "{} (21:04): {}", "{} [21:04]: {}", "{}: {} (21:04)"],
        *["[2026-12-25 21:04] **{}**: {}", "2026-12-25 21:04:05\t{}\t{}", "[21:04]{}: {}"],
        *["**{}: {}**", "[b]{}: {}[/b]", "\x1b[32m{}: {}\x1b[0m"],
        *["1. {}: {}", "- {}: {}", "* {}: {}", "Round 1: {}: {}", '{}: "{}"', "{}: “{}”"],
        *["{} — Today at 9:04 PM\n{}", "{} — 25/12/2026 21:04\n{}", "{}  [9:04 PM]\n{}"],
        *["{}, [25.12.2026 21:04]\n{}", "{}:\n{}", "> {}: {}"],
    ],
)
def test_logs_as_clients_save_them(shape):
    posts = [
        ("Sir Zoë O'Neil", "forward 2, stab, guard blow"),
        ("Mar_cus", "Move: 0 / lunge / lunge"),
    ]
    bout, _ = referee("gladius", "\n".join(shape.format(*post) for post in posts))
    assert (bout.fighters, bout.winner) == (("Sir Zoë O'Neil", "Mar_cus"), "Mar_cus")


def test_a_title_with_a_time_or_a_colon_is_no_speaker():
    for title in ("Evening spar 21:04", "The log:"):
        assert referee("gladius", f"{title}\n{ROUND}").bout.fighters == ("Red", "Blue")


@pytest.mark.parametrize("name", ["Red:\n", "Red: ", "Red says: ", "R1 Red: "])
def test_a_labelled_order_may_take_a_line_for_each_part(name):
    log = f"{name}Move: forward 2\nAttack: stab\n**Guard:** blow\nBlue: 0 lunge lunge"
    bout, _ = referee("gladius", log)
    assert (bout.fighters, bout.winner) == (("Red", "Blue"), "Blue")


def test_an_onlooker_who_gives_up_is_no_fighter():
    bout, skipped = referee("gladius", f"Green: I give up\n{ROUND}")
    assert (bout.fighters, bout.finished, len(skipped)) == (("Red", "Blue"), False, 1)


def test_an_order_out_of_turn_points_to_the_line_that_was_taken_for_talk():
    with pytest.raises(RudisError, match="Line 2 was skipped as talk: Blue: jumps"):
        referee("ardor", "Red: engage\nBlue: jumps\nRed: engage")


def test_an_action_line_is_an_order():
    log = "* Red advances two paces and stabs, guarding the blow\n<Blue> 0 lunge lunge"
    assert referee("gladius", log).bout.winner == "Blue"


def test_one_name_may_be_written_in_any_case_or_normal_form():
    bout, _ = referee("gladius", "Zoë: 0 stab stab\nB: 0 stab stab\nZOE\u0308: 0 stab stab")
    assert bout.waiting_for == ["B"]


def test_titles_quotations_and_onlookers_are_skipped_and_listed():
    log = f"Gladius: a stab in the dark\nGreen: forward 2 and stab!\n{ROUND}> Red: 1 lunge lunge\n"
    bout, skipped = referee("gladius", log)
    assert (bout.fighters, bout.turn, bout.waiting_for) == (("Red", "Blue"), 2, ["Red", "Blue"])
    assert [each.line for each in skipped] == [1, 2, 5]


def test_a_script_may_stop_after_one_order():
    assert referee("gladius", "Blue: 0 stab stab").bout.fighters == ("Blue", "Red")


@pytest.mark.parametrize(
    ("game", "script", "line", "cause"),
    [
        ("gladius", ROUND + "Red: forward 2, stab", 3, "no guard"),
        ("gladius", "Red: forward 2, stab\nBlue: 0 stab stab", 1, "no guard"),
        ("gladius", "Red: 0 stab stab\n\nRed: 1 stab stab", 3, "already ordered"),
        ("gladius", ROUND + "Rde: 0 stab stab", 3, "third fighter"),
        ("gladius", ROUND + "Red: yield\nBlue: 0 stab stab", 4, "already over"),
        ("gladius", ROUND + "Red forward 2, stab, guard blow", 3, "names no fighter"),
        ("gladius", ROUND + "1 / stab / blow", 3, "names no fighter"),
        ("gladius", ROUND + "x" * 2001, 3, "limit of 2,000"),
        ("gladius", "R" * 61 + ": 0 stab stab", 1, "limit of 60"),
        ("gladius", "Just a title", None, "no order"),
        ("ardor", "Red: engage\nRed: engage", 2, "not Red's turn"),
        ("ardor", "Red: parry", 1, "no attack to answer"),
        ("ardor", "Red: engage\nBlue: exposed", 2, "not exposed"),
        ("ardor", "Red: engage, 11 heads\nBlue: parry", 1, "10 coins cannot show 11"),
        ("ardor", "Red: engage, 1 head, drive west\nBlue: parry, 0 heads", 1, "not free"),
        (
            "ardor",
            "Red: strike shin, 0 heads\nBlue: evade, 1 head\nBlue: engage\nRed: evade",
            4,
            "no defence",
        ),
    ],
)
def test_a_bad_script_is_refused_at_its_line(game, script, line, cause):
    with pytest.raises(RudisError, match=cause) as refusal:
        referee(game, script)
    assert refusal.value.line == line


@pytest.mark.parametrize("rest", ["", "Blue: hold", "Red: yield", "Red: exposed\nBlue: hold"])
def test_an_exposed_fighters_line_may_be_left_out(rest):
    script = f"Red: strike shin, 0 heads\nBlue: evade, 1 head\nBlue: engage, 4 heads\n{rest}"
    assert referee("ardor", script).bout.summary()["exchanges"][1]["momentum"] == [0, 4]


def test_a_drive_may_have_a_line_of_its_own():
    game = load_game("ardor", {"ground": "...\n12.\n..."})
    bout, _ = referee(game, "Red: engage, 1 head\nBlue: parry, 0 heads\nRed: drive south")
    assert bout.position.squares == ((1, 1), (1, 2))


def test_a_seed_repeats_the_heads_that_are_left_out():
    def heads(seed):
        bout, _ = referee("ardor", "Red: engage\nBlue: parry", seed=seed)
        return tuple(bout.summary()["exchanges"][0]["heads"])

    assert heads(3) == heads(3)
    assert len({heads(seed) for seed in range(20)}) > 5
