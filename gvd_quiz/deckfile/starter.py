"""The deck or note that `gvd-quiz new` writes."""

from gvd_quiz.deckfile.yaml.emitter import mapping_lines

_CARDS = r"""
# Replace these examples with your own cards, then run `gvd-quiz check`.
# Text is Markdown, with maths between dollar signs.
cards:
  # The quickest card: question ::: answer
  - What is the capital of Australia? ::: Canberra

  # A | block holds a card on each line, and is safe for any character.
  - |
    Pythagoras: how long is the hypotenuse? ::: $c = \sqrt{a^2 + b^2}$

  # `reverse` adds the card the other way round. With `type_in` you type the answer.
  - q: la biblioteca
    a: the library
    reverse: true
    type_in: true
    tags: [spanish]

  # Each gap is a card.
  - cloze: Plants make sugar from water and ==carbon dioxide==, and give off ==oxygen==.

  - classify: A whale
    labels: {M: Mammal, F: Fish}
    answer: M
    why: It breathes air and suckles its young.

  - choose: Which of these are prime?
    options: [21, 23, 27, 29]
    answer: [23, 29]

  # A drill draws new numbers every time, and marks your answer.
  - id: falling-stone
    drill: A stone falls from rest for <<t>> s. Take $g = <<g>>$ m/s².
    given:
      t: {from: 1.5, to: 6, step: 0.5}
      g: 9.8
    let:
      distance: g * t^2 / 2
    ask:
      - prompt: How far does it fall, in metres?
        answer: distance
        mistakes:
          - value: g * t^2
            say: You left out the half.
    solution: $d = \frac{1}{2} g t^2 \approx <<distance>>$ m
    plot:
      from: 0
      to: 7
      curves: {y: g * x^2 / 2, label: metres fallen}
      marks: {x: t, label: now}
    example:
      given: {t: 2}
      answers: [19.6]
"""


_NOTE = r"""
Write whatever you like here. Each line with three colons is a card.

- What is the capital of Australia? ::: Canberra
- Pythagoras: how long is the hypotenuse? ::: $c = \sqrt{a^2 + b^2}$
"""


def starter_note(name: str) -> str:
    return "\n".join(["---", *mapping_lines({"title": name}), "---"]) + _NOTE


def starter_deck(name: str) -> str:
    return "\n".join(mapping_lines({"title": name})) + "\n" + _CARDS
