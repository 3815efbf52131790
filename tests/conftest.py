import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real user's data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("GVD_QUIZ_HOME", str(folder))
    return folder
