import pytest

from rudis.base.errors import SettingsError
from rudis.lab.sweep.values import split_values


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1, 2,2", ["1", "2"]),
        ("8..11", ["8", "9", "10", "11"]),
        ("1..-1,5", ["1", "0", "-1", "5"]),
        ("0..0.3:0.1", ["0", "0.1", "0.2", "0.3"]),
        ("0..25:10", ["0", "10", "20"]),
        ("[0,1],[-1, 0]", ["[0,1]", "[-1, 0]"]),
        ('"~,12..^", \'12,\',""', ['"~,12..^"', "'12,'", '""']),
        (r'"a\",b",c', [r'"a\",b"', "c"]),
        ('{","=1,"]"=2},{a=3}', ['{","=1,"]"=2}', "{a=3}"]),
        ("O'Brien,D'Arcy", ["O'Brien", "D'Arcy"]),
    ],
)
def test_values_are_parted_only_by_the_commas_between_them(text, values):
    assert split_values(text) == values


def test_text_is_never_a_range():
    assert split_values("..12..,12..3", ranges=False) == ["..12..", "12..3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing"),
        ("1,,2", "missing"),
        ("[1,2", "left open"),
        ("1..", "not a range"),
        ("1..5:0", "not a range"),
        ("0..0.5", "miss the end"),
        ("0..99999999999999999999", "the limit is 10,000"),
        ("0..99999999999999999999:0.00000000000000000001", "the limit is 10,000"),
    ],
)
def test_what_cannot_be_read_is_refused(text, cause):
    with pytest.raises(SettingsError, match=cause):
        split_values(text)
