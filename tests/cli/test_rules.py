from pathlib import Path

import pytest

from rudis import load_game

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_the_explanation_follows_the_settings(cli):
    assert "spear at 3" in " ".join(cli("rules", "gladius", "--set", "attacks.spear=3").out.split())
    assert "Parry: 0.75 momentum" in cli("rules", "ardor", "--set", "parry_momentum=0.75").out


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("gladius", []),
        ("gladius", ["--set", 'attacks."low cut"=3']),
        ("ardor", []),
        ("ardor", ["--rules", EXAMPLES / "rules/riverbank.toml"]),
        ("ardor", ["--fighter", EXAMPLES / "sheets/duellist.toml"]),
    ],
)
def test_a_starter_file_reads_back_as_the_same_settings(cli, tmp_path, game, options):
    written = cli("rules", game, *options, "--write", tmp_path / "rules.toml", "--json").json
    assert load_game(game, rules=tmp_path / "rules.toml").settings.as_json() == written["settings"]


def test_a_starter_sheet_gives_the_ranges(cli):
    assert "1 to 1000" in cli("rules", "ardor", "--sheet", "-").out


def test_a_starter_file_overwrites_nothing(cli, tmp_path):
    (tmp_path / "mine.toml").write_text("mine")
    assert cli("rules", "ardor", "--write", tmp_path / "mine.toml").status == 2
    assert (tmp_path / "mine.toml").read_text() == "mine"


@pytest.mark.parametrize("sheet", sorted(EXAMPLES.glob("sheets/*")), ids=lambda path: path.stem)
def test_every_example_sheet_loads(sheet):
    assert load_game("ardor", fighters=[sheet]).names[0] != "Red"
