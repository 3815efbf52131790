import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from gvd_quiz.deckfile.file import TextFile
from gvd_quiz.errors import UserError


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "deck.yaml"
    path.write_bytes(b"old\n")
    return path


@pytest.mark.parametrize(
    ("stored", "saved"),
    [
        ("é\r\n".encode(), "é\r\nπ\r\n".encode()),
        ("é\r".encode("utf-8-sig"), "é\rπ\r".encode("utf-8-sig")),
        ("\ufeffé\r\n".encode("utf-16-be"), "\ufeffé\r\nπ\r\n".encode("utf-16-be")),
        ("é\n".encode("cp1252"), "é\nπ\n".encode()),
    ],
)
def test_saving_keeps_line_ends_and_mark(path, stored, saved):
    path.write_bytes(stored)
    document = TextFile.open(path)
    assert document.save(document.text + "π\n").text == "é\nπ\n"
    assert path.read_bytes() == saved


def test_saving_again(path):
    TextFile.open(path).save("one").save("two")
    assert path.read_bytes() == b"two"


def test_a_change_by_someone_else_is_kept(path):
    document = TextFile.open(path)
    path.write_bytes(b"new\n")
    with pytest.raises(UserError, match="changed since"):
        document.save("mine")
    assert path.read_bytes() == b"new\n"


def test_a_deleted_file_does_not_come_back(path):
    document = TextFile.open(path)
    path.unlink()
    with pytest.raises(UserError, match="changed since"):
        document.save("mine")


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(UserError, match="read-only"):
        TextFile.open(path).save("mine")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot lock a folder")
def test_of_simultaneous_saves_one_wins_and_the_others_are_told(path):
    document = TextFile.open(path)
    with ThreadPoolExecutor(8) as pool:
        saves = [pool.submit(document.save, str(number)) for number in range(8)]
    (winner,) = [save.result() for save in saves if not save.exception()]
    assert path.read_text(encoding="utf-8") == winner.text
    assert sum("changed since" in str(save.exception()) for save in saves) == 7
