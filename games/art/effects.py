"""Explosions and sparks. Each function returns a clip under the name that it is given."""

import random

from palette import CREAM, GOLD, ORANGE, RED, SLATE, WHITE, Tone, mix
from pen import Pen
from shapes import circle, polar, star, union
from sheet import Clip


def draw_blast(pen: Pen, age: float, radius: float, fire: Tone = ORANGE) -> None:
    """A ball of fire that swells, darkens to smoke and breaks up as `age` goes from 0 to 1."""
    chance = random.Random(7)
    spread = 1 - (1 - age) ** 2
    puffs = [(polar(radius * chance.uniform(0.4, 0.66) * (0.35 + 0.65 * spread), i * 40 + chance.uniform(-14, 14)),
              radius * chance.uniform(0.26, 0.38) * min(1, 0.7 + age * 2, 2.1 * (1.05 - age))) for i in range(9)]
    if age < 0.6:
        puffs.append(((0, 0), radius * 0.5 * min(1, 2.5 * (0.7 - age))))
    pen.glow(0, 0, radius, fire.base, 0.8 * (1 - age) ** 2)
    smoke = max(0, min(1, age * 2.2 - 0.7))
    layers = ((mix(RED.base if fire == ORANGE else fire.dark, SLATE.base, smoke), 1.0),
              (mix(fire.base, SLATE.light, smoke), 0.82), (fire.light, 0.95 - 1.3 * age), (CREAM, 0.8 - 2 * age))
    for color, size in layers:
        if size > 0:
            drawn_in = 0.6 + 0.4 * size
            balls = (circle(x * drawn_in, y * drawn_in - r * (1 - size) * 0.4, r * size) for (x, y), r in puffs)
            pen.fill(union(*balls), color)
    for i in range(8):
        angle, reach = i * 45 + chance.uniform(-18, 18), radius * chance.uniform(0.8, 0.96)
        ends = [polar(reach * (0.45 + 0.55 * min(1, spread + lead)), angle) for lead in (-0.25 * (1 - age), 0.1)]
        pen.line(ends, GOLD.light, radius * 0.06 * (1 - age), 1.2 - age)


def blast(name: str, radius: int, fire: Tone = ORANGE, frames: int = 8) -> Clip:
    return Clip(name, (2 * radius, 2 * radius), lambda pen, age: draw_blast(pen, age, radius, fire), frames, 50, True)


def spark(name: str, radius: int, tone: Tone) -> Clip:
    """A four-pointed flash that shrinks away in a fifth of a second."""

    def draw(pen: Pen, age: float) -> None:
        pen.glow(0, 0, radius * (1 - age / 2), tone.base, 0.8 * (1 - age))
        with pen.at(angle=age * 60):
            pen.fill(star(0, 0, radius * (1 - age), radius * 0.26 * (1 - age), 4), tone.light)
            pen.fill(star(0, 0, radius * 0.6 * (1 - age), radius * 0.18 * (1 - age), 4), WHITE)

    return Clip(name, (2 * radius, 2 * radius), draw, 4, 50, True)
