import asyncio

from textual.app import App
from textual.widgets import Static

from gvd_quiz.render.appearance import Appearance
from gvd_quiz.render.text import CardText


class OneCard(App):
    def compose(self):
        yield Static(CardText(r"E[x] and [/] are $$\frac{a}{b}$$", Appearance()))


def test_a_card_reflows_inside_a_static():
    async def shown_at(*widths):
        async with OneCard().run_test() as pilot:
            for width in widths:
                await pilot.resize_terminal(width, 24)
                await pilot.pause()
                card = pilot.app.query_one(Static)
                yield [card.render_line(y).text.rstrip() for y in range(card.size.height)]

    async def collected():
        return [lines async for lines in shown_at(40, 10)]

    fraction = ["", "    a", "    ─", "    b"]
    assert asyncio.run(collected()) == [
        ["E[x] and [/] are", *fraction],
        ["E[x] and", "[/] are", *fraction],
    ]
