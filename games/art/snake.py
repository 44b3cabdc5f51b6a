"""Writes Snake's sheet. The snake is drawn heading right."""

import math
import random

from palette import BLUE, BONE, BROWN, GOLD, GREEN, INK, ORANGE, PINK, RED, SLATE, TEAL, WHITE, Tone, mix
from pen import Pen
from shapes import blob, box, circle, ellipse, mirrored, polar, star, wave
from sheet import Clip, write_icon, write_sheet

CELL = 20
LAWN_CELLS = 10


def face(pen: Pen, tongue: float = 0, mouth: float = 0, awake: bool = True) -> None:
    if tongue > 0:
        tip = 11 + 6 * tongue
        for color, width in ((INK, 3), (PINK.base, 1.5)):
            for side in (-1, 1):
                pen.line([(8, 0), (tip - 2.5, 0), (tip, 2 * side)], color, width)
    pen.solid(ellipse(0.5, 0, 11, 10), RED, 1.1, 2)
    if mouth > 0:
        with pen.inside(ellipse(0.5, 0, 11, 10)):
            pen.fill(ellipse(11, 0, 5 * mouth, 5.5 * mouth), INK)
    for side in (-1, 1):
        pen.solid(circle(1.5, 6.2 * side, 3.7), BONE, 0.9, 0.6)
        if awake:
            pen.fill(circle(2.7, 5.9 * side, 1.9), INK)
            pen.fill(circle(2.3, 5.9 * side - 0.7, 0.6), WHITE)
        else:
            for slope in (-1, 1):
                pen.line([(-0.2, 6.2 * side - 1.7 * slope), (3.2, 6.2 * side + 1.7 * slope)], INK, 1.1)


def segment(pen: Pen, tone: Tone) -> None:
    pen.solid(circle(0, 0, 8.8), tone, 1.1, 2)
    pen.fill(ellipse(-2.6, -4.2, 2.6, 1.5), GOLD.light, 0.9)


def apple(pen: Pen, phase: float, halo: float = 22) -> None:
    pen.glow(0, 0, halo, GREEN.base, 0.34 + 0.12 * wave(phase))
    with pen.at(0, 0.5, 5 * wave(phase + 0.25), 1 + 0.05 * wave(phase)):
        pen.line([(0, -5), (-1.2, -10.5)], INK, 3.2)
        pen.line([(0, -5), (-1.2, -10.5)], BROWN.light, 1.3)
        pen.solid(blob(mirrored([(0, -5.5), (4, -9), (10.5, -4.5), (8.5, 6), (3, 9.5), (0, 8)])), GREEN, 1.1, 2)
        with pen.at(3.4, -9.5, -25):
            pen.solid(ellipse(0, 0, 3.6, 1.7), TEAL, 0.8, 0.6)
        pen.fill(ellipse(-4.4, -2.6, 1.3, 2.3), WHITE, 0.85)


def crumbs(pen: Pen, age: float) -> None:
    spread, left = 1 - (1 - age) ** 2, max(0, 0.88 - age)
    pen.stroke(circle(0, 0, 8 + 20 * spread), GREEN.light, 3 * left, left)
    for index in range(9):
        x, y = polar((20 + 12 * (index % 2)) * (0.3 + 0.7 * spread), index * 40)
        pen.fill(star(x, y, 6 * left, 2.4 * left, 4), GOLD.light if index % 3 == 0 else GREEN.light)


def lawn(pen: Pen, _: float) -> None:
    """A garden by night, dark enough for the food to shine on."""
    dark = mix(SLATE.dark, TEAL.dark, 0.3)
    chance = random.Random(4)
    for row in range(LAWN_CELLS):
        for column in range(LAWN_CELLS):
            color = mix(dark, TEAL.base, 0.06 * ((row + column) % 2) + chance.uniform(0, 0.012))
            pen.fill(box((column + 0.5) * CELL, (row + 0.5) * CELL, CELL, CELL), color)
    for index in range(13):
        with pen.at(chance.uniform(8, 192), chance.uniform(10, 194)):
            if index % 4 == 0:
                pen.fill(star(0, 0, 3.2, 1.8, rounding=2), BLUE.light, 0.22)
                continue
            for lean in (-3, 0, 3):
                pen.line([(lean / 2, 0), (lean, -5 + abs(lean) / 2)], TEAL.base, 1.1, 0.24)


def ferns(pen: Pen, _: float) -> None:
    """Grows out of a corner of the board, and stays close to the lawn's own colour: it is no obstacle."""
    for angle, length, light in ((8, 190, 0.16), (82, 170, 0.16), (34, 150, 0.24), (60, 125, 0.32), (16, 105, 0.38)):
        color = mix(mix(SLATE.dark, TEAL.dark, 0.3), TEAL.base, light)
        with pen.at(-6, -6, angle):
            pen.line([(0, 0), (length, 0)], color, 1.5)
            for step in range(2, 13):
                size = 20 * math.sin((step + 2) / 15.5 * math.pi) * length / 190
                for side in (-1, 1):
                    with pen.at(length * step / 12.6, 0, side * 52):
                        pen.fill(blob([(0, 0), (size * 0.7, -size / 3), (size * 1.5, 0), (size * 1.5, 0),
                                       (size * 0.7, size / 3)]), color)


def emblem(pen: Pen, phase: float) -> None:
    def at(bead: int) -> tuple[float, float]:
        return 62 - bead * 12.5, 4 + 15 * wave(phase - bead / 11) * min(1, 0.35 + bead / 6)

    for bead in range(16, 0, -1):
        with pen.at(*at(bead), scale=2 * min(1, 0.45 + (16 - bead) / 12)):
            segment(pen, GOLD if bead % 4 == 3 else ORANGE)
    with pen.at(at(0)[0] + 5, at(0)[1], scale=2.1):
        face(pen, tongue=0.8)
    with pen.at(132, 4, scale=1.9):
        apple(pen, phase, 12)


write_sheet("snake", "emblem", [Clip("emblem", (320, 76), emblem)])
write_sheet("snake", "garden", [
    Clip("head", (40, 26), lambda pen, phase: face(pen, tongue=wave(phase) * 3 - 2), 16, 70),
    Clip("gape", (40, 26), lambda pen, _: face(pen, mouth=1)),
    Clip("dazed", (40, 26), lambda pen, _: face(pen, tongue=0.8, awake=False)),
    Clip("segment", (20, 20), lambda pen, _: segment(pen, ORANGE)),
    Clip("band", (20, 20), lambda pen, _: segment(pen, GOLD)),
    Clip("ferns", (200, 190), ferns, pivot=(0, 0)),
    Clip("shadow", (26, 26), lambda pen, _: pen.glow(0, 0, 13, INK, 0.7)),
    Clip("apple", (44, 44), apple, 8, 100),
    Clip("crumbs", (76, 76), crumbs, 8, 50, True),
    Clip("lawn", (LAWN_CELLS * CELL, LAWN_CELLS * CELL), lawn, pivot=(0, 0)),
])


def icon(pen: Pen) -> None:
    for x, y, tone in ((-21, 17, ORANGE), (-13, 12, GOLD), (-9, 3, ORANGE)):
        with pen.at(x, y):
            segment(pen, tone)
    with pen.at(1, -3, -20):
        face(pen, tongue=1)


write_icon("snake", GREEN, 5.4, icon)
