import os
import subprocess

import pytest

from gvd_quiz.errors import UserError
from gvd_quiz.render.media import image_targets, open_image

PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture
def opened(monkeypatch):
    paths = []
    monkeypatch.setattr(subprocess, "Popen", lambda command, **_: paths.append(command[1]))
    monkeypatch.setattr(os, "startfile", paths.append, raising=False)
    return paths


def test_targets():
    source = '![a](a.png "A") ![](<b c.png>) ![[d.jpg|90]] ![](e (1).png) ![](a.png) `![](no.png)`'
    assert image_targets(source) == ["a.png", "b c.png", "d.jpg", "e (1).png"]


@pytest.mark.parametrize(
    ("name", "target", "content"),
    [
        ("a b.PNG", "a%20b.PNG", PNG),
        ("-x; $y.png", "-x; $y.png", PNG),
        ("a.svg", "a.svg", b'<?xml version="1.0"?>\n<svg/>'),
        ("b.svg", "b.svg", b"<svg/>"),
    ],
)
def test_a_local_image_is_opened_by_its_full_path(tmp_path, opened, name, target, content):
    (tmp_path / name).write_bytes(content)
    open_image(target, tmp_path)
    assert opened == [(tmp_path / name).resolve()]


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("https://example.invalid/a.png", "not a local file"),
        ("//example.invalid/a.png", "not a local file"),
        ("missing.png", "no image missing.png"),
        ("folder.png", "no image folder.png"),
        ("script.png", "not an image"),
        ("image.sh", "not an image"),
        ("a%00.png", "image a%00.png"),
    ],
)
def test_nothing_else_is_opened(tmp_path, opened, target, message):
    (tmp_path / "folder.png").mkdir()
    (tmp_path / "script.png").write_bytes(b"#!/bin/sh\n")
    (tmp_path / "image.sh").write_bytes(PNG)
    with pytest.raises(UserError, match=message):
        open_image(target, tmp_path)
    assert not opened
