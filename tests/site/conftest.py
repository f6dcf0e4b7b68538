import pytest

from support import ROOT


@pytest.fixture(scope="session")
def site():
    """The built site. It lies deep in the file system, so it is under a sub-path."""
    folder = ROOT / "build/docs"
    assert (folder / "index.html").exists(), "run `make docs` first"
    return folder
