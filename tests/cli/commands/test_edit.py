import shutil
import subprocess
from types import SimpleNamespace

import pytest

WINDOWS_PATH = r"C:\Program Files\Sam's Editor\edit.exe"


@pytest.mark.parametrize(
    ("platform", "variable", "expected"),
    [
        ("linux", "/opt/my editor/edit", ["/opt/my editor/edit"]),
        ("linux", "/opt/my editor/edit --wait", ["/opt/my editor/edit", "--wait"]),
        ("linux", r"/opt/my\ editor/edit -c 'a b'", ["/opt/my editor/edit", "-c", "a b"]),
        ("win32", WINDOWS_PATH, [WINDOWS_PATH]),
        ("win32", f'"{WINDOWS_PATH}" -n "a b"', [WINDOWS_PATH, "-n", "a b"]),
        ("win32", r"\\host\my tools\edit.exe /w", [r"\\host\my tools\edit.exe", "/w"]),
    ],
)
def test_the_editors_path_may_have_spaces(
    run, write_deck, monkeypatch, platform, variable, expected
):
    path, called = write_deck("d", "- Q ::: A"), []
    monkeypatch.setenv("VISUAL", variable)
    monkeypatch.setattr("gvd_quiz.cli.commands.authoring.sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(shutil, "which", lambda name: name if name == expected[0] else None)
    monkeypatch.setattr(subprocess, "call", called.append)
    run("edit", "d")
    assert called == [[*expected, str(path)]]
