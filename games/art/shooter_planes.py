"""Shooter's aircraft, all drawn nose up. Enemies are turned to face down the field."""

from collections.abc import Callable

from effects import draw_blast
from palette import BLUE, BONE, CYAN, GOLD, GREEN, INK, ORANGE, PINK, PURPLE, RED, SLATE, STEEL, TEAL, WHITE, Tone
from pen import Pen
from shapes import Point, blob, box, circle, ellipse, mirrored, polar, polygon, star, wave
from sheet import Clip

Drawing = Callable[[Pen, float], None]


def propeller(pen: Pen, x: float, y: float, radius: float, phase: float) -> None:
    pen.fill(ellipse(x, y, radius, radius * 0.2), WHITE, 0.3)
    pen.fill(ellipse(x, y, radius * (0.25 + 0.75 * abs(wave(phase / 2 + 0.1))), radius * 0.12), WHITE, 0.9)
    pen.solid(ellipse(x, y, radius * 0.2, radius * 0.26), GOLD, 0.8, 0.6)


def canopy(pen: Pen, y: float, width: float, height: float, tone: Tone) -> None:
    pen.solid(ellipse(0, y, width, height), tone, 0.9, height * 0.3)
    pen.fill(ellipse(-width * 0.3, y - height * 0.3, width * 0.25, height * 0.35), WHITE, 0.9)


def flame(pen: Pen, x: float, y: float, size: float, phase: float, tone: Tone) -> None:
    length = size * (3 + 0.7 * wave(phase) + 0.3 * wave(2 * phase + 0.2))
    pen.glow(x, y + size, size * 2.4, tone.base, 0.6)
    for color, share in ((tone.base, 1), (WHITE, 0.6)):
        tip = (x, y + length * share)
        pen.fill(blob([(x - size * share * 1.3, y), (x, y - size), (x + size * share * 1.3, y), tip, tip]), color)


def wing(pen: Pen, half: list[Point], tone: Tone, stripe: Tone, stripes_at: float) -> None:
    outline = polygon(mirrored(half), 4)
    pen.solid(outline, tone)
    with pen.inside(outline):
        for _ in pen.both_sides():
            pen.fill(box(stripes_at, 0, 3.6, 300), stripe.base)
            pen.fill(box(stripes_at - 3.8, 0, 1.3, 300), stripe.light)
            pen.line([(stripes_at * 0.5, -150), (stripes_at * 0.5, 150)], tone.dark, 0.6, 0.6)


def hero(pen: Pen, phase: float, bank: float = 0, paint: Tone = BONE, trim: Tone = BLUE, glow: Tone = CYAN) -> None:
    with pen.at(-bank * 1.5, 0, angle=-5 * bank, scale=(1 - 0.18 * bank, 1)):
        for _ in pen.both_sides():
            flame(pen, 4.5, 19, 2.8, phase, glow)
            pen.solid(box(17, -2, 2.6, 16, 1), STEEL, 1, 1)
        wing(pen, [(0, 9), (14, 19), (13, 23), (0, 19)], trim, GOLD, 30)
        wing(pen, [(0, -14), (9, -5), (27, 5), (27, 13), (8, 11), (0, 13)], paint, trim, 22)
        for _ in pen.both_sides():
            pen.solid(box(5.5, 9, 6, 22, 3), STEEL, 1, 1.5)
        body = blob(mirrored([(0, -28), (0, -28), (6, -14), (6, 6), (3, 20)]))
        pen.solid(body, paint)
        with pen.inside(body):
            pen.fill(box(0, -25, 20, 12), RED.base)
            pen.fill(box(0, 12, 2.4, 16, 1), trim.base)
        canopy(pen, -6, 3, 7, CYAN)


def wingman(pen: Pen, phase: float, bank: float = 0) -> None:
    """The second player's plane: gold where the first is white, which no enemy is."""
    hero(pen, phase, bank, GOLD, GREEN, GREEN)


def fighter(pen: Pen, phase: float) -> None:
    wing(pen, [(0, 13), (12, 17), (12, 23), (0, 22)], TEAL, GOLD, 30)
    for _ in pen.both_sides():
        pen.solid(box(12, -11, 2.2, 10, 1), SLATE, 0.9, 0.6)
    wing(pen, [(0, -12), (27, -8), (27, 1), (0, 6)], TEAL, BONE, 21)
    pen.solid(blob(mirrored([(5.5, -23), (8, -10), (5, 10), (1.5, 26)])), TEAL)
    pen.solid(box(0, -17, 12.5, 7, 3), GOLD, 1, 1.5)
    pen.line([(0, 14), (0, 22)], TEAL.light, 1.2)
    canopy(pen, -2, 3.2, 6, SLATE)
    propeller(pen, 0, -22, 11, phase)


def bomber(pen: Pen, phase: float) -> None:
    wing(pen, [(0, 28), (19, 34), (19, 42), (0, 41)], STEEL, GOLD, 40)
    for _ in pen.both_sides():
        pen.solid(ellipse(18, 37, 2.4, 8.5), ORANGE, 1, 1.5)
    wing(pen, [(0, -20), (33, -11), (33, 3), (0, 11)], STEEL, ORANGE, 29)
    for _ in pen.both_sides():
        pen.solid(blob([(13, -27), (24, -27), (24, -6), (18.5, 12), (13, -6)]), SLATE)
        pen.solid(box(18.5, -21, 10, 6, 2.5), ORANGE, 0.9, 1)
        propeller(pen, 18.5, -26, 10, phase)
    body = blob(mirrored([(6, -46), (12, -28), (11, 6), (6, 34), (2.5, 47)]))
    pen.solid(body, STEEL, depth=3)
    with pen.inside(body):
        for y in (-19, 14, 27):
            pen.line([(-12, y), (12, y)], STEEL.dark, 0.7)
        pen.fill(box(0, 20.5, 24, 4), ORANGE.base)
    canopy(pen, -33, 5.5, 8, GOLD)
    for x in (-1.8, 1.8):
        pen.line([(x, -3), (x, -14)], INK, 1.8)
    pen.solid(circle(0, -2, 5.5), SLATE, 1, 1.5)


def drone(pen: Pen, phase: float) -> None:
    flame(pen, 0, 4, 1.7, phase, ORANGE)
    pen.solid(polygon(mirrored([(0, -11), (11, 6), (8, 8), (3, 4), (0, 6)]), 1.5), GREEN, 1, 1.5)
    pen.solid(ellipse(0, -2, 2, 3.6), SLATE, 0.7, 0.8)


def spinner(pen: Pen, phase: float) -> None:
    for blade in range(4):
        with pen.at(angle=(blade + phase) * 90):
            pen.solid(polygon([(-5, -8), (-2, -22), (9, -17), (6, -8)], 2), STEEL, depth=1.5)
    pen.solid(circle(0, 0, 13), PURPLE, depth=3)
    pen.solid(circle(0, 0, 7), SLATE, 0.8, 1)
    pen.glow(0, 0, 9, GOLD.base, 0.7 + 0.3 * wave(phase))
    pen.fill(circle(0, 0, 3.2), GOLD.light)


def turret(pen: Pen, x: float, y: float, size: float, tone: Tone) -> None:
    for side in (-0.35, 0.35):
        pen.solid(box(x + side * size, y - size * 1.2, size * 0.36, size * 1.6, 1), SLATE, 0.9, 0.6)
    pen.solid(circle(x, y, size), STEEL)
    pen.solid(circle(x, y, size * 0.45), tone, 0.7, 0.8)


def core(pen: Pen, y: float, size: float, phase: float, tone: Tone) -> None:
    pen.solid(circle(0, y, size * 1.45), SLATE, depth=3)
    for lamp in range(8):
        dx, dy = polar(size * 1.2, (lamp + phase) * 45)
        pen.fill(circle(dx, y + dy, 1.3), tone.light)
    pen.solid(circle(0, y, size * 0.9), tone, depth=3)
    pen.glow(0, y, size * 1.8, tone.light, 0.45 + 0.25 * wave(phase))
    pen.fill(ellipse(-size * 0.25, y + size * 0.3, size * 0.3, size * 0.2), WHITE, 0.9)


def fortress(pen: Pen, phase: float) -> None:
    """The first boss: a flying wing with four engines."""
    wing(pen, [(0, 40), (52, 44), (52, 58), (0, 60)], SLATE, RED, 80)
    for _ in pen.both_sides():
        pen.solid(blob([(35, -10), (53, -10), (50, 50), (44, 72), (38, 50)]), STEEL)
        pen.solid(ellipse(44, 54, 3.5, 14), RED)
    wing(pen, [(0, -40), (60, -29), (124, -4), (122, 16), (60, 22), (0, 32)], STEEL, RED, 108)
    for _ in pen.both_sides():
        pen.solid(polygon([(20, -22), (62, -16), (96, -3), (96, 7), (20, 16)], 3), SLATE, 0.8)
        for x, y in ((44, -34), (80, -22)):
            pen.solid(blob([(x - 9, y - 13), (x + 9, y - 13), (x + 10, y + 14), (x, y + 40), (x - 10, y + 14)]), STEEL)
            pen.solid(box(x, y - 5, 17, 8, 3), RED, 1, 1.5)
            for vent in range(3):
                pen.line([(x - 4, y + 6 + vent * 4), (x + 4, y + 6 + vent * 4)], SLATE.base, 1.3)
            propeller(pen, x, y - 12, 17, phase)
        turret(pen, 62, 10, 7, GOLD)
    body = blob(mirrored([(12, -70), (29, -40), (29, 20), (14, 56), (5, 70)]))
    pen.solid(body, RED, 1.5, 4)
    with pen.inside(body):
        pen.solid(box(0, 4, 30, 84, 12), STEEL, 1)
        pen.fill(box(0, 53, 60, 4), GOLD.base)
    canopy(pen, -51, 10, 9, GOLD)
    turret(pen, 0, 32, 7, GOLD)
    core(pen, -8, 13, phase, CYAN)


def manta(pen: Pen, phase: float) -> None:
    """The second boss: a jet with swept blades for wings."""
    for _ in pen.both_sides():
        for x, y in ((16, 44), (42, 34)):
            flame(pen, x, y + 4, 6, phase, PURPLE)
            pen.solid(box(x, y - 10, 15, 30, 4), STEEL)
        pen.solid(polygon([(60, -8), (104, -14), (116, -62), (125, -4), (104, 26), (60, 22)], 3), SLATE, depth=3)
        pen.line([(116, -38), (118, -6), (102, 16)], TEAL.light, 2)
        pen.solid(polygon([(18, -30), (24, -68), (38, -24)], 2), BONE)
    wing(pen, [(0, -46), (40, -28), (98, -14), (100, 12), (56, 24), (0, 42)], PURPLE, GOLD, 88)
    for _ in pen.both_sides():
        pen.solid(polygon([(24, -18), (74, -7), (74, 8), (24, 22)], 3), SLATE, 0.8)
        turret(pen, 56, 3, 8, TEAL)
    pen.solid(polygon(mirrored([(0, -62), (20, -30), (25, 10), (8, 44), (0, 68)]), 5), STEEL, 1.5, 4)
    pen.solid(star(0, 34, 9, 4, 4, 1), GOLD, 0.8, 1)
    canopy(pen, -38, 6, 10, TEAL)
    core(pen, -2, 14, phase, PINK)


def facing_down(draw: Drawing) -> Drawing:
    def turned(pen: Pen, phase: float) -> None:
        with pen.at(scale=(1, -1)):
            draw(pen, phase)

    return turned


SMOKE = Tone(0xE4F2FF, 0x94B0DC, 0x54689C)  # explosions are cold and pale, so that none looks like enemy fire


def breaking_up(draw: Drawing, radius: float) -> Drawing:
    """The aircraft's halves part and fade behind a blast."""

    def frame(pen: Pen, age: float) -> None:
        for side in (-1, 1):
            with pen.faded(1 - age * 1.3), pen.at(side * age * 9, 0, side * age * 35):
                with pen.inside(box(side * 50, 0, 100, 200)):
                    draw(pen, 0)
        draw_blast(pen, 0.1 + age * 0.9, radius, SMOKE)

    return frame


PLANES = [
    Clip("hero", (60, 68), hero, 4, 50),
    Clip("hero_bank", (60, 68), lambda pen, phase: hero(pen, phase, 1), 4, 50),
    Clip("wingman", (60, 68), wingman, 4, 50),
    Clip("wingman_bank", (60, 68), lambda pen, phase: wingman(pen, phase, 1), 4, 50),
    Clip("small", (57, 51), facing_down(fighter), 4, 40),
    Clip("large", (69, 95), facing_down(bomber), 4, 40),
    Clip("drone", (26, 26), facing_down(drone), 4, 50),
    Clip("spinner", (48, 48), spinner, 6, 40),
    Clip("small_death", (80, 80), breaking_up(facing_down(fighter), 36), 3, 100, once=True),
    Clip("large_death", (116, 116), breaking_up(facing_down(bomber), 56), 6, 80, once=True),
]
BOSSES = [
    Clip("fortress", (256, 150), facing_down(fortress), 4, 40),
    Clip("manta", (256, 150), facing_down(manta), 4, 60),
]
