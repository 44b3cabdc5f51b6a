"""Writes Shooter's sheets."""

import random
from functools import partial

from effects import blast, spark
from palette import BLUE, CREAM, CYAN, GOLD, GREEN, INK, ORANGE, PINK, PURPLE, RED, SLATE, TEAL, WHITE
from palette import Color, Tone, mix
from pen import Pen
from shapes import Shape, blob, box, circle, ellipse, mirrored, polar, polygon, star, union, wave
from sheet import Clip, write_sheet
import shooter_bullets
from shooter_planes import BOSSES, PLANES, SMOKE

SEA = 0x1B3C78
SEA_SIZE = 256


def sea(pen: Pen, _: float) -> None:
    """A tile of water far below, kept dark and quiet so that bullets show on it."""
    pen.fill(box(0, 0, SEA_SIZE, SEA_SIZE), SEA)
    for tile_x in (-SEA_SIZE, 0, SEA_SIZE):
        for tile_y in (-SEA_SIZE, 0, SEA_SIZE):
            chance = random.Random(3)
            for index in range(44):
                x, y = tile_x + chance.uniform(-128, 128), tile_y + chance.uniform(-128, 128)
                if index < 12:
                    pen.glow(x, y, chance.uniform(50, 100), 0x214C8C if index % 2 else 0x17326C, 0.5)
                else:
                    crest = [(x + step, y - 1.6 * abs(wave(step / 14))) for step in range(chance.choice((8, 15)))]
                    pen.line(crest, CYAN.base, 1.1, chance.uniform(0.06, 0.17))


def island(seed: int, pen: Pen, _: float) -> None:
    chance = random.Random(seed)
    reach = [chance.uniform(0.55, 1) for _ in range(11)]

    def coast(radius: float, margin: float = 0) -> Shape:
        return blob([polar(radius * share + margin, i * 360 / len(reach)) for i, share in enumerate(reach)])

    pen.fill(coast(62, 24), TEAL.base, 0.1)
    pen.fill(coast(62, 12), TEAL.base, 0.18)
    pen.stroke(coast(62, 4), WHITE, 1.2, 0.25)
    pen.fill(coast(62), mix(SEA, GOLD.light, 0.5))
    pen.fill(coast(62, -6), mix(SEA, GREEN.dark, 0.85))
    pen.fill(coast(40, -4), mix(SEA, GREEN.base, 0.45))
    for x, y in sorted((polar(chance.uniform(4, 32), chance.uniform(0, 360)) for _ in range(22)), key=lambda p: p[1]):
        size = chance.uniform(3, 5.5)
        pen.fill(circle(x + 0.5, y + 1.6, size), mix(SEA, TEAL.dark, 0.5))
        pen.fill(circle(x, y, size * 0.9), mix(SEA, GREEN.base, chance.uniform(0.35, 0.6)))


def cloud(seed: int, pen: Pen, _: float) -> None:
    chance = random.Random(seed)
    puffs = [(x + chance.uniform(-6, 6), chance.uniform(-20, 20) * (1 - abs(x) / 110), (1 - abs(x) / 130))
             for x in (*range(-84, 85, 21), -40, -10, 20, 45)]
    puffs = [(x, y, size * chance.uniform(26, 38)) for x, y, size in puffs]
    with pen.faded(0.26):
        for color, rise, size in ((mix(BLUE.light, PURPLE.base, 0.3), 0, 1), (BLUE.light, 4, 0.88), (WHITE, 10, 0.62)):
            pen.fill(union(*(circle(x, y - rise * r / 30, r * size) for x, y, r in puffs)), color)


def orb(name: str, size: int, tone: Tone, inked: bool = False) -> Clip:
    """A bullet: a white core in a ring of colour. Those that fly in strings have no ink, which would pile up."""

    def draw(pen: Pen, phase: float) -> None:
        radius = size / 2
        pen.fill(circle(0, 0, radius), mix(INK, tone.dark, 0.35) if inked else tone.base)
        pen.fill(circle(0, 0, radius * 0.84), tone.base)
        pen.fill(circle(0, 0, radius * (0.6 + 0.12 * phase)), tone.light)
        pen.fill(circle(0, 0, radius * (0.44 + 0.14 * phase)), WHITE)

    return Clip(name, (size, size), draw, 2, 100)


def mote(name: str, colors: list[Color]) -> Clip:
    """A tiny bullet that passes through the colours in six seconds, so that a pattern shades from its centre out."""

    def draw(pen: Pen, age: float) -> None:
        step, within = divmod(age * (len(colors) - 1), 1)
        pen.fill(circle(0, 0, 2), mix(colors[int(step)], colors[int(step) + 1], within))

    return Clip(name, (4, 4), draw, 24, 250, once=True)


def bolt(pen: Pen, phase: float) -> None:
    """The hero's shot: pale and thin, unlike anything that hurts."""
    pen.gradient(ellipse(0, 0, 4, 13), CYAN.base, BLUE.base, (0.9, 0.1))
    pen.gradient(ellipse(0, -3, 1.7 + phase, 9), WHITE, CYAN.light, (1, 0.4))


def seeker(pen: Pen, phase: float) -> None:
    pen.glow(0, 0, 7, TEAL.base, 0.8)
    with pen.at(angle=phase * 90):
        pen.fill(star(0, 0, 6.5, 2.4, 4), TEAL.light)


def capsule(tone: Tone, symbol: Shape, pen: Pen, phase: float) -> None:
    pen.glow(0, 0, 18, tone.light, 0.7 + 0.3 * wave(phase))
    with pen.at(scale=1 + 0.05 * wave(phase)):
        pen.stroke(box(0, 0, 21, 21, 6), WHITE, 4.6)
        pen.solid(box(0, 0, 21, 21, 6), tone, 1, 2.5)
        pen.stroke(symbol, INK, 1.8)
        pen.fill(symbol, WHITE)


def medal(pen: Pen, phase: float) -> None:
    with pen.at(scale=(0.25 + 0.75 * abs(wave(phase / 2 + 0.25)), 1)):
        pen.fill(star(0, 0, 5, 2.3), CYAN.light, 0.9)


def hit_box(pen: Pen, phase: float) -> None:
    for quarter in range(4):
        pen.line([polar(20, (quarter + phase) * 90 + step * 6) for step in range(9)], WHITE, 1.2, 0.7)
    pen.fill(circle(0, 0, 6), INK)
    pen.fill(circle(0, 0, 4.8), RED.base)
    pen.fill(circle(0, 0, 3), WHITE)


def shock_wave(pen: Pen, _: float) -> None:
    for step in range(14):
        pen.stroke(circle(0, 0, 61 - step * 1.5), CYAN.base, 1.7, 0.6 * (1 - step / 14) ** 2)
    pen.stroke(circle(0, 0, 62), CREAM, 1.6)


def shade(pen: Pen, _: float) -> None:
    """Darkens the top of the field under the score."""
    pen.gradient(box(0, 0, 4, 32), SLATE.dark, SLATE.dark, (0.85, 0))


ARROW = polygon(mirrored([(0, -7.5), (6.5, 0), (2.6, 0), (2.6, 6.5)]), 0.6)
HEART = blob(mirrored([(0, -3), (0, -3), (3.5, -8), (9, -2), (0, 7), (0, 7)]))
BULLETS = {"pink": PINK, "orange": ORANGE, "red": RED, "gold": GOLD, "purple": Tone(0xF0DCFF, 0xC890FF, PURPLE.base)}

write_sheet("shooter", "planes", PLANES)
write_sheet("shooter", "bosses", BOSSES)
write_sheet("shooter", "bullets", shooter_bullets.BULLETS)
write_sheet("shooter", "effects", [
    blast("blast", 40, SMOKE),
    blast("puff", 20, SMOKE, frames=6),
    Clip("hit_box", (44, 44), hit_box, 6, 60),
    Clip("power", (36, 36), partial(capsule, BLUE, ARROW), 4, 120),
    Clip("bomb", (36, 36), partial(capsule, GREEN, star(0, 0, 7.5, 3.8, 8)), 4, 120),
    Clip("life", (36, 36), partial(capsule, RED, HEART), 4, 120),
    Clip("shot", (8, 26), bolt, 2, 50),
    Clip("seeker", (14, 14), seeker, 3, 50),
    Clip("medal", (10, 10), medal, 4, 80),
    spark("spark", 9, CYAN),
    spark("graze", 7, CYAN),
    *(orb(f"{name}_orb", 14, BULLETS[name], inked=True) for name in ("pink", "orange", "red")),
    *(orb(f"{name}_pellet", 8, tone) for name, tone in BULLETS.items()),
])
write_sheet("shooter", "sky", [
    Clip("sea", (SEA_SIZE, SEA_SIZE), sea),
    *(Clip(f"island_{seed}", (180, 180), partial(island, seed)) for seed in (1, 2, 3)),
    Clip("shade", (4, 32), shade),
    *(Clip(f"cloud_{seed}", (220, 120), partial(cloud, seed)) for seed in (1, 2, 3)),
    Clip("shock_wave", (128, 128), shock_wave),
], density=1)
write_sheet("shooter", "motes", [
    mote("ember", [CREAM, GOLD.base, ORANGE.base, RED.base, PINK.base, PINK.dark]),
    mote("frost", [WHITE, CYAN.light, CYAN.base, CYAN.base, BLUE.base, PURPLE.base]),
    mote("leaf", [CREAM, GOLD.base, GREEN.base, TEAL.base, TEAL.base, CYAN.dark]),
    mote("orchid", [WHITE, PINK.light, PINK.base, PURPLE.base, PURPLE.base, BLUE.base]),
], density=1)
