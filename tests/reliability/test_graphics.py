"""Pictures on a pseudo-terminal that answers as a real one would."""

import base64
import io
import os
import re
import sys

import pytest
from PIL import Image

from tests.reliability.machine import read_terminal

pytest.importorskip("textual_image")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")

IN_COLOUR = "import os; del os.environ['NO_COLOR']; os.environ['COLORTERM'] = 'truecolor'"
ASKS_ATTRIBUTES, ASKS_KITTY, END = b"\x1b[c", b"AAAA\x1b\\", b"\x1b\\\x1b8"
MODES = pytest.mark.parametrize("options", [[], ["--plain"]], ids=["app", "line mode"])


@pytest.fixture
def start(machine):
    import fcntl
    import struct
    import termios

    Image.new("RGB", (200, 100), "red").save(machine.paths.decks / "red.png")
    machine.deck.write_text("Which colour? ![](red.png) ::: Scarlet\n", "utf-8")
    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 800, 480))
    streams, started = dict.fromkeys(("stdin", "stdout", "stderr"), terminal), []

    def start_review(options):
        # The library would wait only a tenth of a second, which a busy machine may miss.
        patient = (
            "import select, selectors; s = select.select\n"
            "select.select = lambda r, w, x, t: s(r, w, x, 9)"
        )
        started.append(
            machine.start("review", *options, setup=f"{IN_COLOUR}\n{patient}", **streams)
        )
        return screen, read_terminal(screen, ASKS_ATTRIBUTES)

    yield start_review
    for process in started:
        process.kill()
        process.communicate()
    os.close(screen)
    os.close(terminal)


@MODES
def test_sixel(start, options):
    screen, _ = start(options)
    os.write(screen, b"\x1b[?62;4c")
    found = re.search(rb'\x1bP0;1;0q"1;1;(\d+);(\d+)#0;2;100;0;0', read_terminal(screen, END))
    assert int(found[1]) == pytest.approx(2 * int(found[2]), rel=0.03)
    os.write(screen, b"\r")
    assert b"Scarlet" in read_terminal(screen, b"Scarlet")


@MODES
def test_kitty(start, options):
    screen, asked = start(options)
    has_kitty, no_sixel = b"\x1b_Gi=1;OK\x1b\\", b"\x1b[?62c"
    if ASKS_KITTY in asked:  # newer versions of textual-image ask both at once
        os.write(screen, has_kitty + no_sixel)
    else:
        os.write(screen, no_sixel)
        read_terminal(screen, ASKS_KITTY)
        os.write(screen, has_kitty)
    found = re.search(rb"\x1b_Ga=T,f=100,[^;]*m=0;([^\x1b]*)", read_terminal(screen, END))
    assert Image.open(io.BytesIO(base64.b64decode(found[1]))).getcolors() == [(20000, (255, 0, 0))]
