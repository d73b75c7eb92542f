import pytest

from tests.post.table import FIRST, Table, fix_keys


@pytest.fixture(autouse=True)
def _repeatable(fresh_home, monkeypatch):
    fix_keys(monkeypatch)


@pytest.fixture
def gladius():
    """A challenge that waits for its first answer."""
    return Table("gladius", FIRST, {"wounds_to_win": 3})


@pytest.fixture
def ardor():
    """An engagement that waits for its defence."""
    return Table("ardor", "engage")
