import configparser
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from gvd_quiz import __version__
from gvd_quiz.cli.group import gvd_quiz

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

FOLDERS = ["plain", "two words", 'it\'s "$HOME" `id` 100%f a=b \\n;&#é', "line\nbreak\ttab"]


@pytest.fixture(autouse=True)
def menu(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.setattr(sys, "platform", "linux")
    return tmp_path / "share/applications/gvd-quiz.desktop"


@pytest.fixture(params=FOLDERS)
def python(request, tmp_path, monkeypatch):
    """An interpreter at an awkward path, which prints how it was called."""
    path = tmp_path / request.param / "python"
    path.parent.mkdir()
    path.write_text('#!/bin/sh\nprintf "%s|" "$GVD_QUIZ_HOME" "$@"\n', encoding="utf-8")
    path.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(path))
    monkeypatch.setenv("GVD_QUIZ_HOME", str(path.parent))
    return path


def launcher(*arguments):
    result = CliRunner().invoke(gvd_quiz, ["launcher", *arguments], catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


def keys_of(entry):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(entry, encoding="utf-8")
    return parser["Desktop Entry"]


def arguments_of(entry):
    """Reads Exec as the Desktop Entry Specification says."""
    letters = {"n": "\n", "t": "\t", "r": "\r", "s": " ", "\\": "\\"}
    line = re.sub(r"\\(.)", lambda escape: letters[escape[1]], keys_of(entry)["Exec"])
    words = re.findall(r'"((?:\\.|[^"`$\\])*)"|(\S+)', line)
    unquoted = [bare or re.sub(r'\\(["`$\\])', r"\1", quoted) for quoted, bare in words]
    return [re.sub("%(.)", lambda code: {"%": "%"}[code[1]], word) for word in unquoted]


def started(arguments, **options):
    bare = {"PATH": os.defpath}
    return subprocess.run(arguments, env=bare, input="", capture_output=True, text=True, **options)


def test_the_entry_opens_a_terminal_and_has_an_icon(menu):
    assert str(menu) in launcher()
    assert keys_of(menu)["Terminal"] == "true"
    assert ElementTree.parse(keys_of(menu)["Icon"]).getroot().tag.endswith("svg")


def test_any_path_reaches_the_shell_unchanged(menu, python):
    launcher()
    assert started(arguments_of(menu)).stdout == f"{python.parent}|-P|-m|gvd_quiz|"


@pytest.mark.skipif(not shutil.which("desktop-file-validate"), reason="needs desktop-file-utils")
def test_the_entry_is_valid(menu, python):
    launcher()
    result = started([shutil.which("desktop-file-validate"), menu])
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_the_entry_starts_the_app_from_any_folder_and_keeps_a_failure_in_sight(menu, tmp_path):
    (tmp_path / "click.py").write_text("raise SystemExit('shadowed')", encoding="utf-8")
    launcher()
    shell, flag, line = arguments_of(menu)
    asked = started([shell, flag, line.replace(" ||", " --version ||")], cwd=tmp_path)
    assert __version__ in asked.stdout
    failed = started([shell, flag, line], cwd=tmp_path)
    assert "needs a terminal" in failed.stderr
    assert failed.stdout == "Press Enter to close.\n"


@pytest.mark.parametrize("value", ["", "relative/folder"])
def test_an_unusable_data_home_means_the_default(monkeypatch, value):
    monkeypatch.setenv("XDG_DATA_HOME", value)
    launcher()
    assert (Path.home() / ".local/share/applications/gvd-quiz.desktop").is_file()


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_removing_leaves_no_file(tmp_path, monkeypatch, platform):
    monkeypatch.setenv("APPDATA", str(tmp_path / "roaming"))
    monkeypatch.setattr(sys, "platform", platform)
    launcher()
    launcher()
    assert "Removed" in launcher("--remove")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    assert "not in your application menu" in launcher("--remove")


def test_on_macos_the_entry_is_a_script_that_terminal_opens(monkeypatch, python):
    monkeypatch.setattr(sys, "platform", "darwin")
    launcher()
    result = started([Path.home() / "Applications/gvd-quiz.command"])
    assert result.stdout == f"{python.parent}|-P|-m|gvd_quiz|"
