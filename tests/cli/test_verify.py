import json
from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "samples"
THREAD = (SAMPLES / "thread-gladius-v1.txt").read_text(encoding="utf-8")
RECORD = (SAMPLES / "record-gladius-v1.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text", [THREAD, "{log}\n" + THREAD, RECORD], ids=["thread", "{", "record"]
)
def test_what_holds_has_the_referees_keys_and_no_fault(cli, text):
    ruling = cli("referee", "gladius", "-", "--json", stdin="Red: stand, stab, guard stab").json
    verdict = cli("verify", "-", "--json", stdin=text).json
    assert verdict.keys() >= {*ruling, "next", "notes"}
    assert verdict["fault"] is None


def test_a_thread_is_retold_with_who_must_post_next(cli):
    run = cli("verify", "-", stdin=THREAD.partition("Gladius, post 5.")[0])
    assert run.status == 0
    assert "Blue's lunge reaches and wounds Red" in run.out
    assert "Red must post next, to open the seal" in run.out


def test_a_fault_in_a_thread_is_named_with_status_1(cli):
    edited = THREAD.replace("stands, lunges", "stands, stabs")
    run = cli("verify", "-", stdin=edited)
    assert run.status == 1
    assert "Post 3 (line 6) does not hold" in run.out
    run = cli("verify", "-", "--json", stdin=edited)
    assert (run.status, json.loads(run.out)["rounds"]) == (1, [])


def test_a_fault_in_a_record_gives_status_1(cli):
    record = json.loads(RECORD)
    record["rulings"]["rounds"][0]["distance"] += 1
    run = cli("verify", "-", stdin=json.dumps(record))
    assert run.status == 1
    assert "Round 1 is wrong" in run.out


@pytest.mark.parametrize("text", ["", "hello", "[1]", RECORD[:200], b"\xff\x00\x01\x00\x00"])
def test_bad_input_gives_status_2(cli, text):
    run = cli("verify", "-", "--json", stdin=text)
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith("rudis: standard input")
