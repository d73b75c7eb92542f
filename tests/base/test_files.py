import os

import pytest

from rudis import RudisError
from rudis.base.files import write_atomically


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "bout.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(RudisError, match="No space left"):
        write_atomically(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX")
def test_a_private_file_is_its_owners_alone(tmp_path):
    write_atomically(tmp_path / "secret", "x", private=True)
    assert (tmp_path / "secret").stat().st_mode & 0o777 == 0o600
