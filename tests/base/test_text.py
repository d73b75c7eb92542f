import pytest
from hypothesis import given
from hypothesis import strategies as st

from rudis import RudisError
from rudis.base.text import clean_name, decode

TEXT = "Zoë: “stab”\nBlue: stand\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_ending_reads_alike(encoding, ending):
    assert decode(TEXT.replace("\n", ending).encode(encoding)) == TEXT


def test_a_log_may_mix_encodings():
    assert decode("Zoë\n".encode() + "Zoë\n".encode("cp1252")) == "Zoë\nZoë\n"


@pytest.mark.parametrize("data", [b"PK\x03\x04\x14\x00\x06\x00\x08\xff\xfe", b"\xff\xfeR"])
def test_a_file_that_is_not_text_is_refused(data):
    with pytest.raises(RudisError, match="not a text file"):
        decode(data)


def test_a_name_cannot_steer_a_terminal():
    assert clean_name("\x1b[2JRed\u202e\x9b") == r"\x1b[2JRed\u202e\x9b"


@given(st.text(max_size=8).map(lambda text: "R" + text))
def test_cleaning_a_name_twice_changes_nothing(name):
    assert clean_name(clean_name(name)) == clean_name(name)
