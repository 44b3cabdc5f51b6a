"""The characters that Horde's players choose from, all drawn facing right."""

from collections.abc import Callable
from functools import partial

from horde_creatures import feet, shadow
from palette import BLUE, BONE, BROWN, CREAM, CYAN, GOLD, INK, ORANGE, PINK, PURPLE, RED, SLATE, STEEL, WHITE, Tone
from pen import Pen
from shapes import blob, box, circle, ellipse, polygon, star, wave
from sheet import Clip

SKIN = Tone(CREAM, 0xFFD2A8, 0xE09A7C)
DARK_SKIN = Tone(0xD8A078, 0xA86E4C, 0x744638)
SILVER = Tone(WHITE, 0xC4CCE6, 0x707AA4)

Body = Callable[[Pen, float, float], None]  # of a phase, and a stride that is 0 when standing and 1 when running


def robe(pen: Pen, stride: float, tone: Tone, hem: Tone) -> None:
    outline = polygon([(-4, 1), (4, 1), (9, 15), (-10 - stride, 15)], 2)
    pen.solid(outline, tone, 1)
    with pen.inside(outline):
        pen.fill(box(0, 14, 30, 2), hem.base)


def face(pen: Pen, skin: Tone) -> None:
    pen.solid(ellipse(2, -1, 5.6, 5.2), skin, 0.6, 1)
    for x in (1, 5):
        pen.fill(ellipse(x, -0.6, 0.9, 1.5), INK)


def staff(pen: Pen, skin: Tone) -> None:
    pen.line([(11, 15), (13, -4)], INK, 3.4)
    pen.line([(11, 15), (13, -4)], BROWN.light, 1.6)
    pen.solid(circle(11, 7, 2), skin, 0.8, 0.5)


def streaming(pen: Pen, phase: float, stride: float, tone: Tone) -> None:
    """Hair or a cape."""
    pen.solid(blob([(-3, -4), (-12 - 3 * stride, 4 + 2 * wave(phase * 2)), (-9, 9), (2, 4)]), tone, 1, 1.5)


def witch(pen: Pen, phase: float, stride: float) -> None:
    streaming(pen, phase, stride, ORANGE)
    robe(pen, stride, BLUE, GOLD)
    pen.solid(circle(0, -2, 7.5), ORANGE, 1)
    face(pen, SKIN)
    pen.solid(ellipse(0, -6.5, 13, 3.4), BLUE, 1, 1.2)
    hat = polygon([(-7, -7), (-4, -15), (-11, -16 + wave(phase)), (0, -22), (7, -7)], 2)
    pen.solid(hat, BLUE, 1, 0.8)
    with pen.inside(hat):
        pen.fill(box(0, -9, 20, 2.6), GOLD.base)
    staff(pen, SKIN)
    pen.glow(13, -7, 8, CYAN.base, 0.7 + 0.3 * wave(phase))
    pen.solid(star(13, -7, 4.6, 2.6, 4), CYAN, 0.7, 0.8)


def knight(pen: Pen, phase: float, stride: float) -> None:
    with pen.at(0, 4):
        streaming(pen, phase, stride, BLUE)
    pen.solid(box(0, 8, 14, 13, 4), SILVER, 1)
    pen.solid(box(0, 12, 14, 3, 1), GOLD, 0.7, 0.6)
    plume = blob([(2, -11), (0, -20), (-11 - 2 * stride, -17 + wave(phase)), (-12, -9), (-5, -13)])
    pen.solid(plume, GOLD, 1, 1.2)
    pen.solid(box(0.5, -4, 16, 16, 6.5), SILVER, 1)
    pen.fill(box(3.5, -3.5, 10, 3.6, 1.6), INK)
    for x in (2, 5.6):
        pen.fill(circle(x, -3.5, 0.9), CYAN.light)
    pen.glow(13, -5, 9, GOLD.base, 0.4 + 0.2 * wave(phase))
    pen.solid(polygon([(10, 4), (11, -11), (13.5, -15), (15, -10.5), (13.5, 4)], 0.5), GOLD, 0.8, 0.5)
    pen.solid(box(11.8, 4.5, 8, 2.2, 1), BROWN, 0.8, 0.5)
    pen.solid(circle(11.4, 7.6, 2.1), STEEL, 0.8, 0.5)
    pen.solid(polygon([(-10, 3), (0, 3), (0, 10), (-5, 15), (-10, 10)], 1.5), BLUE, 1, 1)
    pen.fill(star(-5, 8, 3.4, 1.5, 4), GOLD.base)


def sage(pen: Pen, phase: float, stride: float) -> None:
    robe(pen, stride, BONE, PURPLE)
    hood = blob([(8, -6), (2, -13), (-12 - 2 * stride, -12 + wave(phase)), (-8, -3), (-4, 5), (6, 3)])
    pen.solid(hood, PURPLE, 1, 1.4)
    face(pen, DARK_SKIN)
    pen.solid(polygon([(-3, 1.5), (8, 1.5), (3 - stride + wave(phase) * 0.6, 12)], 2), SILVER, 0.8, 0.8)
    pen.line([(-0.6, -3.2), (6.6, -3.2)], WHITE, 1.3)
    staff(pen, DARK_SKIN)
    pen.glow(13, -9, 10, PURPLE.light, 0.7 + 0.3 * wave(phase))
    pen.solid(polygon([(16, -18), (14.5, -11), (18, -11), (11, -2), (12.5, -8.5), (9, -8.5)]), GOLD, 0.7, 0.6)


def firedancer(pen: Pen, phase: float, stride: float) -> None:
    robe(pen, stride, PINK, GOLD)
    pen.solid(box(0, 5.5, 11, 2.4, 1), SLATE, 0.6, 0.5)
    flicker = wave(phase * 2) * 1.5
    hair = [(8, -4), (6, -14 + flicker), (2, -11), (-2 - 2 * stride, -21 - flicker), (-5, -12),
            (-12 - 3 * stride, -14 + flicker), (-8, 0), (-2, 4)]
    pen.solid(polygon(hair, 2), RED, 1, 1.4)
    pen.fill(polygon([(x * 0.6, y * 0.62 - 1) for x, y in hair], 1.5), GOLD.base)
    face(pen, SKIN)
    pen.solid(circle(10, 6, 2), SKIN, 0.8, 0.5)
    pen.glow(13, 0, 10, ORANGE.base, 0.7 + 0.3 * wave(phase))
    pen.solid(blob([(9, 1), (13 + flicker, -8), (13 + flicker, -8), (17, 1), (13, 4)]), ORANGE, 0.7, 0.8)
    pen.fill(ellipse(13, 0.6, 1.6, 2.2), CREAM)


def walking(body: Body, stride: float, pen: Pen, phase: float) -> None:
    bob = -abs(wave(phase)) * 1.6 * stride - wave(phase) * 0.6 * (1 - stride)
    shadow(pen, 17, 11)
    feet(pen, 16, 3, 3, phase * stride, BROWN)
    with pen.at(0, bob, angle=5 * stride):
        body(pen, phase, stride)


HEROES = [
    clip
    for body in (witch, knight, sage, firedancer)
    for clip in (Clip(f"{body.__name__}_idle", (48, 52), partial(walking, body, 0), 6, 150),
                 Clip(f"{body.__name__}_run", (48, 52), partial(walking, body, 1), 8, 60))
]
PORTRAITS = [Clip(body.__name__, (48, 52), partial(walking, body, 0)) for body in (witch, knight, sage, firedancer)]
