import pytest

from tests.web.harness import serving


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("arena") / "arena.db"


@pytest.fixture(scope="module")
def http(database):
    with serving(database) as client:
        yield client
