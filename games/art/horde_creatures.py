"""Horde's monsters, all drawn facing right."""

from palette import BONE, BROWN, GOLD, GREEN, INK, ORANGE, PURPLE, RED, SLATE, STEEL, TEAL, WHITE, Color, Tone
from pen import Pen
from shapes import blob, box, circle, ellipse, polygon, wave
from sheet import Clip


def shadow(pen: Pen, y: float, radius: float) -> None:
    pen.fill(ellipse(0, y, radius, radius * 0.28), INK, 0.4)


def eyes(pen: Pen, x: float, y: float, gap: float, size: float, color: Color = GOLD.light) -> None:
    """A scowling pair."""
    with pen.at(x, y):
        for _ in pen.both_sides():
            inner, outer = gap - size, gap + size
            eye = polygon([(inner, -size * 0.2), (outer, -size), (outer, size), (inner, size)], size)
            pen.stroke(eye, INK, size * 0.6)
            pen.fill(eye, color)


def feet(pen: Pen, y: float, gap: float, size: float, phase: float, tone: Tone) -> None:
    for side in (-1, 1):
        x, lift = side * (gap + wave(phase) * size * 0.7), max(0, side * wave(phase + 0.25)) * size * 0.7
        pen.solid(ellipse(x, y - lift, size, size * 0.7), tone, 0.8, 0.7)


def imp(pen: Pen, phase: float) -> None:
    feet(pen, 7.5, 3, 2.2, phase, RED)
    with pen.at(0, -abs(wave(phase)), angle=wave(phase) * 6):
        for _ in pen.both_sides():
            pen.solid(polygon([(2, -4), (6.5, -8), (7, -1)], 0.8), BONE, 0.8, 0.5)
        pen.solid(ellipse(0, 1, 7.8, 6.4), RED, 1, 1.6)
        eyes(pen, 1.5, 0, 2.8, 1.5)
        pen.fill(ellipse(1.5, 4, 2.6, 1), INK)


def ogre(pen: Pen, phase: float, tone: Tone = PURPLE) -> None:
    shadow(pen, 20, 17)
    feet(pen, 19, 7, 5, phase, tone)
    with pen.at(0, -abs(wave(phase)) * 1.5, angle=wave(phase) * 4):
        for side in pen.both_sides():
            pen.solid(blob([(6, -13), (17, -12), (17, -22), (17, -22), (11, -16)]), BONE, 1, 1)
            pen.solid(ellipse(17.5, 6 + side * wave(phase) * 2.5, 5, 8), tone)
        body = blob([(-13, -18), (13, -18), (20, 17), (-20, 17)])
        pen.solid(body, tone, 1.3, 3.5)
        with pen.inside(body):
            pen.fill(ellipse(2, 10, 9, 7), tone.light, 0.55)
            pen.fill(box(0, 16, 40, 5), BROWN.dark)
        eyes(pen, 2, -8, 5, 2.6)
        pen.fill(box(2, -0.5, 15, 4.5, 2), INK)
        for x in (-3, 7):
            pen.solid(polygon([(x - 1.7, 1.5), (x, -4), (x + 1.7, 1.5)], 0.5), BONE, 0.5, 0.4)


def king(pen: Pen, phase: float) -> None:
    with pen.at(0, 4, scale=1.7):
        ogre(pen, phase, GREEN)
        with pen.at(0, -abs(wave(phase)) * 1.5, angle=wave(phase) * 4):
            pen.solid(polygon([(-7, -15), (-9, -24), (-4, -20), (0, -26), (4, -20), (9, -24), (7, -15)]), GOLD, 0.9, 1)


def skeleton(pen: Pen, phase: float) -> None:
    feet(pen, 12, 3, 2.6, phase, BONE)
    with pen.at(0, -abs(wave(phase)), angle=wave(phase) * 5):
        pen.solid(polygon([(9, 6), (10.5, -8), (13, -11), (13.5, -7), (11.5, 6)], 0.5), STEEL, 0.8, 0.5)
        pen.solid(box(0, 6, 10, 9, 3), SLATE, 0.9, 1)
        for y in (4.5, 7.5):
            pen.line([(-3, y), (3, y)], BONE.base, 1.4)
        for x in (-7.0, 9.0):
            pen.solid(circle(x, 5.5, 1.9), BONE, 0.8, 0.5)
        pen.solid(box(1, 0, 8, 5, 1.5), BONE, 0.9, 0.8)
        pen.solid(ellipse(0, -6, 8, 6.6), BONE, 1, 1.4)
        for x in (-1.8, 4.2):
            pen.fill(ellipse(x, -5, 2.3, 2.6), INK)
            pen.fill(circle(x + 0.3, -4.8, 0.9), RED.light)


def hound(pen: Pen, phase: float) -> None:
    for index, x in enumerate((-7, -5, 4, 6)):
        offset = index // 2 * 0.5 + index % 2 * 0.15
        leg = [(x, 3.0), (x + wave(phase + offset) * 3.5, 9 - max(0, wave(phase + offset + 0.25)) * 2)]
        pen.line(leg, INK, 4)
        pen.line(leg, ORANGE.dark, 2.2)
    with pen.at(0, -wave(phase) * 0.8, angle=wave(phase + 0.25) * 6):
        pen.solid(blob([(-7, 0), (-10, -6), (-15, -6), (-15, -6), (-12, 2)]), ORANGE, 0.9, 1)
        pen.solid(ellipse(-1, 1, 9, 4.8), ORANGE, 1, 1.6)
        pen.solid(polygon([(2, -3), (4, -9.5), (7.5, -5), (10, -4), (15, -1), (13, 2.5), (4, 3)], 1.2), ORANGE, 1, 1.4)
        pen.fill(circle(14.2, -0.6, 1.1), INK)
        pen.line([(7.5, -2.6), (9.6, -1.6)], INK, 1.4)
        pen.fill(polygon([(9, 1.2), (12, 1.2), (10.5, 3.6)]), WHITE)


def ghost(pen: Pen, phase: float) -> None:
    with pen.at(0, wave(phase) * 1.2):
        hem = [(8 - i * 3.6, 7 + (2.6 if i % 2 == 0 else -2) + wave(phase + i * 0.2) * 1.2) for i in range(6)]
        pen.solid(polygon([(-8, -9.5), (8, -9.5), *hem], 8), TEAL, 1, 2)
        for x in (-0.5, 4.3):
            pen.fill(ellipse(x, -2.5, 1.4, 2), INK)
        pen.fill(ellipse(2, 2, 1.3, 1.3 + 0.5 * wave(phase)), INK)


MONSTERS = [
    Clip("small", (20, 20), imp, 6, 70),
    Clip("large", (50, 50), ogre, 8, 100),
    Clip("chaser", (30, 30), skeleton, 6, 80),
    Clip("hound", (34, 24), hound, 6, 60),
    Clip("ghost", (24, 26), ghost, 6, 120),
    Clip("king", (88, 92), king, 8, 110),
]
