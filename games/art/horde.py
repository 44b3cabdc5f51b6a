"""Writes Horde's sheets."""

import random
from functools import partial

from effects import blast, spark
from horde_creatures import MONSTERS, shadow
from horde_heroes import HEROES, PORTRAITS
from palette import BLUE, BONE, BROWN, CREAM, CYAN, GOLD, GREEN, INK, NIGHT, ORANGE, PINK, PURPLE, RED, SLATE, STEEL
from palette import TEAL, WHITE, Tone, mix
from pen import Pen
from shapes import blob, box, circle, ellipse, mirrored, polar, polygon, star, wave
from sheet import Clip, reduce_colors, write_sheet

GRASS = 0x1C3640
TILE = 256


def moonlit(tone: Tone) -> Tone:
    """Scenery is dimmed, so that it never passes for a monster."""
    return Tone(*(mix(color, GRASS, 0.55) for color in tone))


def ground(pen: Pen, _: float) -> None:
    pen.fill(box(0, 0, TILE, TILE), GRASS)
    for tile_x in (-TILE, 0, TILE):
        for tile_y in (-TILE, 0, TILE):
            chance = random.Random(5)
            for index in range(90):
                with pen.at(tile_x + chance.uniform(-128, 128), tile_y + chance.uniform(-128, 128)):
                    if index < 14:
                        patch = [polar(chance.uniform(22, 52), i * 45) for i in range(8)]
                        pen.fill(blob([(x, y * 0.6) for x, y in patch]), 0x21444A if index % 2 else 0x19303E, 0.35)
                    elif index < 80:
                        for lean in (-2.5, 0, 2.5):
                            pen.line([(lean * 0.6, 0), (lean * 1.3, abs(lean) * 0.6 - 5)], 0x32665C, 1.1, 0.6)
                    else:
                        pen.fill(ellipse(0, 0, 2.6, 1.7), mix(GRASS, STEEL.base, 0.4))


def tombstone(pen: Pen, _: float) -> None:
    shadow(pen, 13, 15)
    with pen.at(angle=-5):
        pen.solid(polygon([(-9, -15), (9, -15), (9, 12), (9, 12), (-9, 12), (-9, 12)], 9), moonlit(STEEL), 1)
        pen.line([(0, -8), (0, 4)], SLATE.dark, 1.8)
        pen.line([(-4, -4), (4, -4)], SLATE.dark, 1.8)
    pen.solid(box(0, 12, 24, 5, 2), moonlit(STEEL), 1, 1)


def toadstools(pen: Pen, _: float) -> None:
    pen.glow(0, 2, 19, PURPLE.base, 0.3)
    for x, y, size in ((-6, 2, 1.0), (6, 6, 0.7), (-1, 10, 0.5)):
        with pen.at(x, y, scale=size):
            pen.solid(box(0, 0, 4, 10, 2), moonlit(BONE), 1, 1)
            pen.solid(blob([(-10, -2), (-6, -12), (6, -12), (10, -2)]), moonlit(PINK), 1)
            pen.fill(circle(-2, -8, 1.4), PINK.light, 0.7)


def stump(pen: Pen, _: float) -> None:
    shadow(pen, 9, 17)
    trunk = polygon([(-9, -7), (9, -7), (10, 4), (15, 10), (3, 9), (-2, 12), (-14, 9), (-10, 3)], 2)
    pen.solid(trunk, moonlit(BROWN), 1)
    pen.solid(ellipse(0, -7, 9, 4), moonlit(GOLD), 0.8, 0.6)
    pen.stroke(ellipse(0, -7, 4.5, 1.8), moonlit(BROWN).base, 0.9)


def bolt(pen: Pen, phase: float) -> None:
    pen.glow(0, 0, 10, CYAN.base, 0.9)
    with pen.at(angle=phase * 90):
        pen.fill(star(0, 0, 9, 3.6, 4), CYAN.light)
    pen.fill(circle(0, 0, 3.4), WHITE)


def blade(pen: Pen, phase: float) -> None:
    pen.glow(0, 0, 20, GOLD.base, 0.5)
    for arm in range(3):
        with pen.at(angle=(arm + phase) * 120):
            pen.solid(blob([(-4, 0), (-6, -12), (8, -17), (8, -17), (2, -9), (5, 0)]), GOLD, 0.9, 1)
    pen.solid(circle(0, 0, 4), BONE, 0.8, 1)


def lightning(pen: Pen, age: float) -> None:
    """Strikes the pivot from above."""
    chance = random.Random(int(age * 2))
    path = [(0.0, 0.0), *((chance.uniform(4, 15) * (-1) ** step, -step * 22.0) for step in range(1, 8))]
    with pen.at(scale=(1, 0.7)):
        pen.glow(0, 0, 38, PURPLE.light, 1 - age)
        pen.stroke(circle(0, 0, 16 + 26 * age), WHITE, 2.5, 1 - age)
    for color, width, alpha in ((PURPLE.base, 11, 0.4), (PURPLE.light, 6, 0.9), (WHITE, 3, 1)):
        pen.line(path, color, width * (1 - age), alpha)


def nova(pen: Pen, _: float) -> None:
    for step in range(16):
        pen.stroke(circle(0, 0, 60 - step * 1.2), mix(GOLD.base, RED.base, step / 15), 1.4, 0.8 * (1 - step / 16) ** 2)
    pen.stroke(star(0, 0, 63, 59, 28, 2), CREAM, 1.4)


def poof(tone: Tone, pen: Pen, age: float) -> None:
    for index in range(6):
        x, y = polar(3 + 9 * age ** 0.6, index * 60 + 15)
        pen.fill(circle(x, y - 2 * age, 4.6 * (1 - age)), mix(tone.light, tone.base, min(1, age * 3)))


def gem(tone: Tone, size: float, pen: Pen, phase: float) -> None:
    with pen.at(scale=size):
        outline = polygon(mirrored([(0, -5), (3.6, -1), (0, 5)]))
        pen.stroke(outline, INK, 1.4)
        pen.fill(outline, tone.base)
        pen.fill(polygon([(0, -5), (0, 5), (-3.6, -1)]), mix(tone.base, tone.light, 0.6))
        pen.fill(polygon([(0, -5), (1.5, -1), (-3.6, -1)]), WHITE, 0.55 + 0.45 * wave(phase))


def heart(pen: Pen, phase: float) -> None:
    with pen.at(scale=1 + 0.08 * wave(phase)):
        outline = blob(mirrored([(0, -3), (0, -3), (4, -9), (10, -2), (0, 8), (0, 8)]))
        pen.stroke(outline, WHITE, 3.6)
        pen.solid(outline, PINK, 0.8)


def coin(size: float, pen: Pen, phase: float) -> None:
    with pen.at(scale=(size * (0.3 + 0.7 * abs(wave(phase / 2 + 0.25))), size)):
        pen.solid(circle(0, 0, 6), GOLD, 1, 1)
        pen.fill(star(0, 0, 4, 1.6, 4), GOLD.dark)


def boots(pen: Pen, _: float) -> None:
    pen.solid(polygon([(-2, -4), (-15, -10), (-12, -3), (-14, 0), (-3, 4)], 1), BONE, 0.9, 1)
    pen.solid(polygon([(-6, -11), (4, -11), (4, 1), (13, 5), (13, 11), (-6, 11)], 3), GREEN)
    pen.solid(box(-1, -10, 13, 5, 2), GOLD, 0.9, 1)


def magnet(pen: Pen, _: float) -> None:
    for side in pen.both_sides():
        pen.solid(polygon([(0, 12), (0, 12), (11, 12), (11, -8), (4, -8), (4, 5), (0, 5), (0, 5)], 9),
                  RED if side > 0 else BLUE, 1)
        pen.solid(box(7.5, -8, 7, 6, 1), BONE, 1, 1)


def potion(pen: Pen, _: float) -> None:
    pen.solid(box(0, -8, 7, 9, 1), BONE, 1, 1)
    pen.solid(box(0, -12, 9, 4, 1.5), BROWN, 1, 1)
    pen.solid(circle(0, 4, 9.5), ORANGE, 1, 3)
    pen.fill(star(0, 4, 6, 2.4, 4), CREAM)


def lightning_icon(pen: Pen, _: float) -> None:
    pen.solid(polygon([(6, -15), (3, -3), (10, -3), (-6, 15), (-2, 3), (-10, 3)]), PURPLE, 1, 1)


def nova_icon(pen: Pen, _: float) -> None:
    pen.solid(star(0, 0, 15, 10, 10, 1), RED, 1, 1)
    pen.solid(circle(0, 0, 7), GOLD, 0.6, 1.5)


def dusk(pen: Pen, _: float) -> None:
    """Darkens the top of the view under the score."""
    pen.gradient(box(0, 0, 4, 32), NIGHT, NIGHT, (0.9, 0))


ICON = (40, 40)
write_sheet("horde", "creatures", [*HEROES, *MONSTERS])
write_sheet("horde", "portraits", PORTRAITS, density=4)
# Zoomed far out, a sheet with few texels is both smoother and faster than a shrunken detailed one.
write_sheet("horde", "far", MONSTERS, density=0.5)
write_sheet("horde", "effects", [
    Clip("lightning", (92, 200), lightning, 5, 50, once=True, pivot=(0.5, 0.82)),
    blast("blast", 40, PURPLE),
    Clip("blade", (40, 40), blade, 4, 30),
    Clip("bolt", (20, 20), bolt, 3, 40),
    *(Clip(f"poof_{name}", (28, 28), partial(poof, tone), 5, 60, once=True)
      for name, tone in (("red", RED), ("bone", STEEL), ("orange", ORANGE), ("teal", TEAL))),
    spark("spark", 9, CYAN),
    Clip("gem", (12, 16), partial(gem, GREEN, 1.2), 4, 150),
    Clip("big_gem", (20, 24), partial(gem, CYAN, 2), 4, 150),
    Clip("heart", (24, 24), heart, 4, 120),
    Clip("coin", (20, 20), partial(coin, 1.25), 6, 100),
])
write_sheet("horde", "icons", [
    Clip("bolts", ICON, lambda pen, _: pen.solid(star(0, 0, 16, 6.5, 4, 1), CYAN, 1)),
    Clip("blades", ICON, blade),
    Clip("lightning", ICON, lightning_icon),
    Clip("nova", ICON, nova_icon),
    Clip("might", ICON, potion),
    Clip("boots", ICON, boots),
    Clip("magnet", ICON, magnet),
    Clip("vigor", ICON, lambda pen, _: heart(pen, 0.25)),
    Clip("greed", ICON, partial(coin, 2.1)),
    Clip("wisdom", ICON, partial(gem, GREEN, 2.9)),
], density=4)
write_sheet("horde", "scenery", [
    Clip("nova", (128, 128), nova),
    Clip("tombstone", (40, 40), tombstone),
    Clip("toadstools", (40, 40), toadstools),
    Clip("stump", (40, 40), stump),
    Clip("dusk", (4, 32), dusk),
])
write_sheet("horde", "ground", [Clip("ground", (TILE, TILE), ground)], density=1)
for large in ("creatures", "effects"):
    reduce_colors("horde", large)
