"""The bosses' bullets. They alone are in pure, hot colours, and those with a front face right."""

from collections.abc import Callable
from functools import partial

from palette import CREAM, GOLD, INK, ORANGE, PINK, PURPLE, RED, WHITE, Color, Tone, mix
from pen import Pen
from shapes import Shape, circle, ellipse, polygon, star, wave
from sheet import Clip

TONES = {
    "red": Tone(0xFFB4A8, 0xFF3048, RED.dark),
    "orange": ORANGE,
    "gold": GOLD,
    "lime": Tone(0xEAFFB8, 0x8CF03C, 0x2C8C3C),
    "pink": PINK,
    "violet": Tone(0xF0DCFF, 0xB070FF, PURPLE.dark),
}


def body(pen: Pen, outline: Shape, tone: Tone, core: float) -> None:
    """A dark rim, so that it stands out from its neighbours, round a white core."""
    pen.stroke(outline, mix(INK, tone.dark, 0.45), 1.5)
    pen.fill(outline, tone.base)
    for size, color in ((core + 0.18, tone.light), (core, WHITE)):
        with pen.at(scale=size):
            pen.fill(outline, color)


def bead(tone: Tone, pen: Pen, _: float) -> None:
    body(pen, circle(0, 0, 3.2), tone, 0.5)


def ball(tone: Tone, pen: Pen, phase: float) -> None:
    pen.glow(0, 0, 11, tone.base, 0.75)
    body(pen, circle(0, 0, 6), tone, 0.56 + 0.08 * phase)


def rice(tone: Tone, pen: Pen, _: float) -> None:
    body(pen, ellipse(0, 0, 6.6, 3), tone, 0.52)


def shard(tone: Tone, pen: Pen, _: float) -> None:
    body(pen, polygon([(8, 0), (-3, 4), (-7, 0), (-3, -4)], 0.8), tone, 0.42)


def spinning_star(tone: Tone, pen: Pen, phase: float) -> None:
    with pen.at(angle=phase * 72):
        body(pen, star(0, 0, 7, 3.6, rounding=0.8), tone, 0.44)


def bubble(tone: Tone, pen: Pen, phase: float) -> None:
    pen.glow(0, 0, 22, tone.base, 0.7 + 0.2 * wave(phase))
    pen.fill(circle(0, 0, 14), tone.dark, 0.75)
    for width, color in ((5, tone.base), (3, tone.light), (1.6, WHITE)):
        pen.stroke(circle(0, 0, 13.5), color, width)


def flash(tone: Tone, pen: Pen, age: float) -> None:
    pen.glow(0, 0, 14 * (1 - age / 2), tone.base, 0.7 * (1 - age))
    pen.glow(0, 0, 7 * (1 - age / 2), WHITE, 0.7 * (1 - age))


def ember(name: str, seconds: float, colors: list[Color]) -> Clip:
    """A speck that cools through the colours, and has dwindled away after that long."""

    def draw(pen: Pen, age: float) -> None:
        step, within = divmod(age * (len(colors) - 1), 1)
        color = mix(colors[int(step)], colors[int(step) + 1], within)
        pen.fill(circle(0, 0, 1.8 * min(1, 0.45 + 3 * (1 - age))), color, min(1, 0.35 + 4 * (1 - age)))

    return Clip(name, (5, 5), draw, round(seconds * 10), 100, once=True)


def clips_of(shape: str, size: tuple[int, int], draw: Callable[[Tone, Pen, float], None], colors: str,
             frames: int = 1, once: bool = False) -> list[Clip]:
    return [Clip(f"{color}_{shape}", size, partial(draw, TONES[color]), frames, 50, once) for color in colors.split()]


BULLETS = [
    *clips_of("bead", (9, 9), bead, "orange gold lime pink violet"),
    *clips_of("ball", (22, 22), ball, "red lime pink violet", 2),
    *clips_of("rice", (16, 9), rice, "orange gold lime pink violet"),
    *clips_of("shard", (19, 11), shard, "orange gold pink violet"),
    *clips_of("star", (17, 17), spinning_star, "gold lime pink violet", 6),
    *clips_of("bubble", (44, 44), bubble, "red", 6),
    *clips_of("flash", (28, 28), flash, "red gold lime pink violet", 4, once=True),
    ember("spark", 1.6, [WHITE, CREAM, GOLD.base, ORANGE.base, RED.base]),
    ember("ember", 3.2, [CREAM, GOLD.base, GOLD.base, ORANGE.base, RED.base, PINK.base]),
    ember("pollen", 3.2, [WHITE, PINK.light, PINK.base, PINK.base, TONES["violet"].base]),
]
