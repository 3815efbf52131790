import shutil
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from gvd_quiz.paths import Paths
from gvd_quiz.store import migrate
from gvd_quiz.store.database import Database
from gvd_quiz.store.errors import StoreError
from gvd_quiz.store.snapshots import file_uri

TODAYS = migrate.FORMAT
SCRIPT = """-- A comment; with a semicolon.
CREATE TABLE notes (text TEXT DEFAULT ';');
INSERT INTO notes SELECT id FROM events;
"""


@pytest.fixture
def release(collection, grade, tmp_path, monkeypatch):
    """Makes this a later version, whose upgrade is the script."""
    grade(3)
    collection.close()

    def with_script(script):
        scripts = shutil.copytree(migrate.SCRIPTS, tmp_path / "scripts")
        (scripts / f"{TODAYS + 1:03}.sql").write_text(script, "utf-8")
        monkeypatch.setattr(migrate, "SCRIPTS", scripts)
        monkeypatch.setattr(migrate, "FORMAT", TODAYS + 1)

    return with_script


def described(path):
    """Its format, its number of events, and whether it has the new table."""
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(
            """SELECT user_version, (SELECT count(*) FROM events),
            'notes' IN (SELECT name FROM sqlite_schema) FROM pragma_user_version"""
        ).fetchone()


def test_an_upgrade_takes_a_backup_that_the_earlier_version_can_restore(release, run, home):
    release(SCRIPT)
    run("due")
    assert described(home / "progress.db") == (TODAYS + 1, 3, True)
    migrate.FORMAT = TODAYS  # the fixture puts it back in any case
    assert "newer gvd-quiz" in run("due", status=1).stderr
    assert f"format-{TODAYS}.db" in run("progress", "restore").stdout
    assert described(home / "progress.db") == (TODAYS, 3, False)


def test_no_upgrade_without_a_backup(release, open_collection, home):
    release(SCRIPT)
    (home / "backups").write_text("in the way", "utf-8")
    with pytest.raises(StoreError, match="backups"):
        open_collection()
    assert described(home / "progress.db") == (TODAYS, 3, False)


def test_an_upgrade_that_fails_half_way_changes_nothing(release, open_collection, home):
    release(f"{SCRIPT}DELETE FROM events;\nDROP TABLE missing;\n")
    with pytest.raises(sqlite3.OperationalError, match="missing"):
        open_collection()
    assert described(home / "progress.db") == (TODAYS, 3, False)


def test_a_new_database_runs_every_script_and_needs_no_backup(release, open_collection, tmp_path):
    release(SCRIPT)
    paths = open_collection(tmp_path / "new").paths
    assert (described(paths.database), paths.backups.exists()) == ((TODAYS + 1, 0, True), False)


def test_an_old_sqlite_is_named_as_the_cause(home, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(StoreError, match=r"needs 3\.37"):
        Database(Paths.inside(home))


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\my data\progress.db", "file:////server/share/my%20data/progress.db"),
        (r"C:\a?b\progress.db", "file:///C:/a%3Fb/progress.db"),
    ],
)
def test_a_windows_path_gives_a_uri_without_a_host(path, uri):
    assert file_uri(PureWindowsPath(path)) == uri
