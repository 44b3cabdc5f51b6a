"""Writes Flappy's sheets."""

import math
import random
from functools import partial

from palette import BLUE, BONE, BROWN, CREAM, CYAN, GOLD, GREEN, INK, ORANGE, PINK, PURPLE, RED, TEAL, WHITE, Tone, mix
from pen import Pen
from shapes import Shape, blob, box, circle, ellipse, polar, polygon, star, union
from sheet import Clip, write_icon, write_sheet

WIDTH = 480  # each strip of scenery repeats after this
HAZE = mix(CYAN.light, CREAM, 0.55)
BRONZE = Tone(ORANGE.light, mix(ORANGE.dark, BROWN.light, 0.5), BROWN.base)


def bird(pen: Pen, phase: float) -> None:
    for angle in (-25, 0, 25):
        with pen.at(-14, 1, angle):
            pen.solid(ellipse(-6, 0, 7, 2.8), CYAN, 1.1, 1)
    for angle, size in ((-50, 5), (-15, 6)):
        with pen.at(1, -12, angle):
            pen.solid(ellipse(0, -3, 2.4, size), BLUE, 1.1, 1)
    body = ellipse(0, 0, 18, 14.5)
    pen.solid(body, BLUE, 1.4, 3)
    with pen.inside(body):
        pen.gradient(ellipse(6, 12, 14, 9), ORANGE.light, ORANGE.base)
    pen.solid(polygon([(14, 1), (23, 2.5), (14, 7)], 2), ORANGE, 1.1, 1)
    pen.solid(polygon([(14, -3.5), (26, 1.5), (14, 3.5)], 2), GOLD, 1.1, 1)
    pen.solid(circle(8.5, -5, 5.6), BONE, 1.1, 1)
    pen.fill(circle(10.3, -5, 2.7), INK)
    pen.fill(circle(11.1, -6.1, 1), WHITE)
    with pen.at(-1, 1, (42, 0, -42)[round(phase * 3)]):
        pen.solid(blob([(3, -5), (3, 6), (-9, 7), (-17, 2), (-17, 2), (-12, -5)]), CYAN, 1.2, 2)
        pen.line([(-12, 1.5), (-7, 1)], CYAN.dark, 0.9)


def emblem(pen: Pen, phase: float) -> None:
    with pen.at(0, 3, -10, 2.1):
        bird(pen, (0, 1, 2, 1)[round(phase * 4)] / 3)


def dazed(pen: Pen, _: float) -> None:
    """Lies over the bird after a crash."""
    pen.solid(circle(8.5, -5, 5.6), BONE, 1.1, 1)
    for slope in (-1, 1):
        pen.line([(6, -5 - 2.5 * slope), (11, -5 + 2.5 * slope)], INK, 1.6)
    for x, y, size in ((-13, -23, 4.5), (3, -28, 5.5), (18, -21, 4)):
        pen.solid(star(x, y, size, size / 2, rounding=0.6), GOLD, 1, 0.8)


def puff(pen: Pen, age: float) -> None:
    for angle in (95, 130, 165):
        x, y = polar(4 + 15 * age**0.6, angle)
        pen.fill(circle(x, y, 5 * (0.85 - age)), WHITE, 0.9)


def tube(pen: Pen, width: float, height: float) -> None:
    """Upright bands of light and shade."""
    pen.fill(box(0, 0, width, height), GREEN.base)
    for place, share, color in ((-0.28, 0.14, GREEN.light), (-0.15, 0.035, GREEN.light),
                                (0.25, 0.14, mix(GREEN.base, GREEN.dark, 0.5)), (0.41, 0.18, GREEN.dark)):
        pen.fill(box(place * width, 0, share * width, height), color)


def pipe(pen: Pen, _: float) -> None:
    pen.fill(box(0, 0, 66, 20), INK)
    tube(pen, 62, 20)


def mouth(pen: Pen, _: float) -> None:
    pen.fill(box(0, 33, 62, 6), INK, 0.3)
    pen.fill(box(0, 15, 76, 30, 6), INK)
    with pen.inside(box(0, 15, 72, 26, 4.5)), pen.at(0, 15):
        tube(pen, 72, 26)
        pen.fill(box(0, -12, 72, 3), WHITE, 0.45)
    pen.solid(box(0, 22, 72, 7, 1.5), GOLD, 1, 1.5)
    for x in (-27, -9, 9, 27):
        pen.fill(circle(x, 21.7, 1.3), BROWN.base)


def medal(tone: Tone, pen: Pen, phase: float) -> None:
    for side in pen.both_sides():
        pen.solid(polygon([(0, -6), (5, -26), (16, -26), (8, -4)], 1), BLUE if side > 0 else RED, 1.2, 1)
    pen.solid(circle(0, 6, 17), tone, 1.4, 3)
    pen.stroke(circle(0, 5.5, 12.5), tone.dark, 1.2)
    pen.solid(star(0, 6, 9, 4.4, rounding=1), tone, 0.6, 1.5)
    pen.fill(star(-9, -3, 8 * max(0, math.sin(phase * math.tau)), 1 if 0 < phase < 0.5 else 0, 4), WHITE)


def sky(pen: Pen, _: float) -> None:
    pen.gradient(box(0, 68, 8, 136), mix(BLUE.base, CYAN.base, 0.45), mix(CYAN.base, CYAN.light, 0.45))
    pen.gradient(box(0, 204, 8, 136), mix(CYAN.base, CYAN.light, 0.45), CREAM)


def sun(pen: Pen, _: float) -> None:
    pen.glow(0, 0, 80, CREAM, 0.7)
    pen.fill(circle(0, 0, 31), WHITE, 0.35)
    pen.fill(circle(0, 0, 25), mix(CREAM, WHITE, 0.5))


def clouds(pen: Pen, _: float) -> None:
    for x, y, size in ((80, 60, 1), (250, 150, 0.65), (390, 100, 1.15), (60, 185, 0.5)):
        with pen.at(x, y, scale=size):
            shape = union(box(0, 8, 120, 24, 12), circle(-26, -2, 19), circle(4, -10, 27), circle(34, 2, 16))
            pen.fill(shape, mix(WHITE, BLUE.light, 0.4))
            with pen.inside(shape), pen.at(-2, -6):
                pen.fill(shape, WHITE)


def mountains(pen: Pen, _: float) -> None:
    rock = mix(mix(PURPLE.light, BLUE.light, 0.6), HAZE, 0.15)
    for x, top in ((150, 70), (400, 60), (30, 24), (270, 6)):
        for shift in (-WIDTH, 0, WIDTH):
            with pen.at(x + shift, top):
                peak = polygon([(0, 0), (190, 240), (-190, 240)], 14)
                pen.gradient(peak, rock, mix(rock, HAZE, 0.85))
                with pen.inside(peak):
                    pen.fill(polygon([(-50, 0), (50, 0), (40, 52), (20, 40), (6, 58), (-12, 40), (-40, 54)], 3), WHITE)
                    pen.gradient(polygon([(0, 0), (200, 240), (20, 240), (-8, 90), (10, 50)]), PURPLE.base, HAZE,
                                 (0.2, 0))


def rolling(level: float, swing: float, turns: int) -> Shape:
    tops = [(x, level + swing * math.sin(x * math.tau * turns / WIDTH)) for x in range(-8, WIDTH + 9, 4)]
    return polygon([*tops, (WIDTH + 8, 300), (-8, 300)])


def forest(pen: Pen, _: float) -> None:
    for level, turns, haze, size in ((58, 2, 0.5, 0.75), (92, 1, 0.22, 1.1)):
        color, chance = mix(TEAL.base, HAZE, haze), random.Random(turns)
        for x in (x + chance.uniform(-7, 7) for x in range(0, WIDTH, 17) if chance.random() < 0.7):
            scale = size * chance.uniform(0.7, 1.2)
            for shift in (-WIDTH, 0, WIDTH):
                with pen.at(x + shift, level + 14 * math.sin(x * math.tau * turns / WIDTH), scale=scale):
                    tiers = (polygon([(0, -40 + 9 * i), (8 + 3 * i, -20 + 12 * i), (-8 - 3 * i, -20 + 12 * i)], 2)
                             for i in range(3))
                    pen.fill(union(*tiers), mix(color, TEAL.dark, 0.18))
        pen.fill(rolling(level, 14, turns), color)


def hedge(pen: Pen, _: float) -> None:
    chance = random.Random(5)
    bushes = [(x, chance.uniform(34, 48), chance.uniform(18, 27)) for x in range(0, WIDTH, 30)]
    for color, rise in ((mix(TEAL.base, GREEN.light, 0.5), 0), (mix(TEAL.base, GREEN.dark, 0.6), 5)):
        for shift in (-WIDTH, 0, WIDTH):
            pen.fill(union(*(circle(x + shift + rise / 3, y + rise, size) for x, y, size in bushes)), color)
    for index in range(14):
        x, y = chance.uniform(6, WIDTH - 6), chance.uniform(36, 52)
        pen.fill(star(x, y, 3.6, 2.2, rounding=2), PINK.light if index % 2 else CREAM)
        pen.fill(circle(x, y, 1.1), GOLD.dark)


def earth(pen: Pen, _: float) -> None:
    pen.gradient(box(WIDTH / 2, 56, WIDTH, 112), BROWN.light, BROWN.base)
    pen.fill(rolling(66, 4, 4), BROWN.dark, 0.16)
    chance = random.Random(2)
    for x in range(12, WIDTH - 8, 19):
        y, size = chance.uniform(38, 90), chance.uniform(2, 5.5)
        pen.fill(ellipse(x, y + 1.2, size * 1.3, size), BROWN.dark, 0.4)
        pen.fill(ellipse(x, y, size * 1.3, size), mix(BROWN.light, CREAM, chance.uniform(0, 0.35)))
    turf = union(box(WIDTH / 2, 0, WIDTH + 40, 26), *(circle(x, 11, 11) for x in range(0, WIDTH + 1, 20)))
    for color, alpha, drop in ((BROWN.dark, 0.35, 6), (GREEN.dark, 1, 2), (GREEN.base, 1, -1)):
        with pen.at(0, drop):
            pen.fill(turf, color, alpha)
    pen.fill(box(WIDTH / 2, 3, WIDTH, 6), GREEN.light)
    pen.fill(box(WIDTH / 2, 1, WIDTH, 2), INK)


CORNER = (0, 0)
MEDALS = {"bronze": BRONZE, "silver": BONE, "gold": GOLD, "platinum": CYAN}

write_sheet("flappy", "sprites", [
    Clip("bird", (58, 48), bird, 3, 160),
    Clip("dazed", (58, 72), dazed),
    Clip("puff", (44, 44), puff, 7, 50, True),
    Clip("pipe", (66, 4), pipe, pivot=(0.5, 0)),
    Clip("mouth", (76, 36), mouth, pivot=(0.5, 0)),
    *(Clip(name, (40, 56), partial(medal, tone), 8, 120) for name, tone in MEDALS.items()),
])
write_sheet("flappy", "emblem", [Clip("emblem", (128, 110), emblem, 4, 110)])
write_sheet("flappy", "scenery", [
    Clip("sky", (4, 272), sky, pivot=CORNER),
    Clip("sun", (160, 160), sun),
    Clip("clouds", (WIDTH, 210), clouds, pivot=CORNER),
    Clip("mountains", (WIDTH, 210), mountains, pivot=CORNER),
    Clip("forest", (WIDTH, 140), forest, pivot=CORNER),
    Clip("hedge", (WIDTH, 60), hedge, pivot=CORNER),
    Clip("earth", (WIDTH, 108), earth, pivot=CORNER),
])
write_icon("flappy", GOLD, 3.8, lambda pen: bird(pen, 0.25))
