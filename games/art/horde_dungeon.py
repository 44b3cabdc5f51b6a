"""Writes Horde's dungeon: its tiles, and its tileset and map in Tiled's format."""

import base64
import random
import struct
import zlib
from collections.abc import Callable, Iterator
from functools import partial

import cairo
from palette import BONE, BROWN, CREAM, CYAN, GOLD, INK, NIGHT, ORANGE, RED, SLATE, STEEL, Tone, mix
from pen import Pen
from shapes import blob, box, circle, ellipse, polygon, wave
from sheet import GAMES

FOLDER = GAMES / "horde" / "assets" / "dungeon"
TILE, SHEET_COLUMNS = 48, 6
COLUMNS, ROWS = 72, 54
FLAGSTONE, BRICK, ROCK = 0x5A5E7E, 0x7A6C86, 0x201C38
TURNED = 1 << 29  # Tiled's flag for a tile with x and y swapped

Cell = tuple[int, int]
Area = tuple[int, int, int, int]  # column, row, width and height


def floor(seed: int, pen: Pen) -> None:
    chance = random.Random(seed)
    pen.fill(box(0, 0, TILE, TILE), mix(FLAGSTONE, INK, 0.4))
    slabs = [(0, 0, 46, 46)] if seed == 0 else [(x, y, 22, 22) for x in (-12, 12) for y in (-12, 12)]
    for x, y, width, height in [(0, -12, 46, 22), *slabs[1::2]] if seed == 1 else slabs:
        pen.fill(box(x, y, width, height, 3), mix(FLAGSTONE, INK, chance.uniform(0, 0.16)))
    if seed == 3:
        pen.line([(3, -20), (9, -13), (7, -8), (14, -3)], INK, 1, 0.4)


def carpet(pen: Pen) -> None:
    pen.fill(box(0, 0, TILE, TILE), mix(RED.dark, SLATE.base, 0.55))
    pen.stroke(polygon([(0, -17), (17, 0), (0, 17), (-17, 0)]), GOLD.dark, 1.5, 0.3)


def water(phase: float, pen: Pen) -> None:
    pen.fill(box(0, 0, TILE, TILE), mix(CYAN.dark, SLATE.base, 0.35))
    for index, (x, y) in enumerate(((-10, -14), (11, -2), (-6, 13))):
        reach = 6 + 3 * wave(phase + index / 3)
        pen.line([(x - reach, y), (x, y + 1.5), (x + reach, y)], CYAN.light, 1.5, 0.45)


def rock(pen: Pen) -> None:
    pen.fill(box(0, 0, TILE, TILE), ROCK)


def coping(pen: Pen) -> None:
    """The top of a wall that borders a room."""
    pen.fill(box(0, 0, TILE, TILE), INK)
    pen.fill(box(0, 0, 46, 46, 4), mix(BRICK, ROCK, 0.35))
    pen.fill(box(0, 1, 38, 38, 3), mix(BRICK, ROCK, 0.6))


def bricks(pen: Pen) -> None:
    """A wall's face, which shows where there is floor below it."""
    chance = random.Random(2)
    pen.fill(box(0, 0, TILE, TILE), INK)
    for row in range(3):
        for x in (-12, 12) if row % 2 else (-24, 0, 24):
            shade = 0.12 * row + (0.05 if abs(x) == 24 else chance.uniform(0, 0.14))
            pen.fill(box(x, -6 + 12 * row, 22, 10, 2), mix(BRICK, INK, shade))
    pen.fill(box(0, -18, 46, 10, 2), mix(BRICK, CREAM, 0.18))


def torch(phase: float, pen: Pen) -> None:
    bricks(pen)
    pen.solid(polygon([(-4, 2), (4, 2), (1.5, 17), (-1.5, 17)], 1), BROWN, 1, 1)
    for color, size in ((ORANGE.base, 1.0), (GOLD.light, 0.55)):
        with pen.at(0, 2, scale=size):
            tip = (4 * wave(phase), -19.0)
            pen.fill(blob([(-7, -3), tip, tip, (7, -3), (0, 2)]), color)


def door(shut: bool, pen: Pen) -> None:
    pen.fill(box(0, 0, TILE, 14), INK, 0.5)
    for x in (-18, -6, 6, 18):
        if shut:
            pen.solid(box(x, 0, 11, 44, 2), BROWN, 0.8, 1.5)
        else:
            pen.fill(box(x, 0, 7, 6, 2), BROWN.dark)
    for y in (-12, 12) if shut else ():
        pen.solid(box(0, y, TILE + 8, 5), STEEL, 0.8, 1)


def grave(pen: Pen) -> None:
    pen.solid(box(0, 0, 36, 40, 5), SLATE, 1, 2)
    pen.gradient(box(0, 1, 26, 30, 3), NIGHT, RED.dark)


def bones(pen: Pen) -> None:
    dim = Tone(*(mix(color, FLAGSTONE, 0.55) for color in BONE))
    for x, y, angle in ((-6, 8, 25), (4, 10, -40)):
        with pen.at(x, y, angle):
            pen.solid(box(0, 0, 18, 3, 1.5), dim, 0.6, 0.8)
    pen.solid(ellipse(6, -6, 6, 5.5), dim, 0.6, 1)
    for eye in (3.5, 8.5):
        pen.fill(circle(eye, -6, 1.5), SLATE.dark)


TILES: dict[str, Callable[[Pen], None]] = {
    **{f"floor{index}": partial(floor, index) for index in range(4)},
    **{f"water{index}": partial(water, index / 3) for index in range(3)},
    **{f"torch{index}": partial(torch, index / 3) for index in range(3)},
    "carpet": carpet, "rock": rock, "coping": coping, "bricks": bricks, "grave": grave, "bones": bones,
    "door_shut": partial(door, True), "door_open": partial(door, False),
}
IDS = {name: index for index, name in enumerate(TILES)}

HALL: Area = (27, 20, 18, 14)
ROOMS: list[Area] = [HALL, (5, 4, 15, 11), (28, 3, 16, 11), (52, 4, 15, 10), (4, 21, 16, 12), (52, 20, 16, 14),
                     (4, 39, 15, 11), (26, 40, 20, 11), (53, 40, 14, 10)]
# Every room has a way in without a door, so that none is safe.
PASSAGES: list[Area] = [(34, 14, 4, 6), (34, 34, 4, 6), (20, 26, 7, 2), (45, 26, 7, 2), (20, 8, 8, 3), (44, 8, 8, 2),
                        (11, 15, 3, 6), (58, 14, 3, 6), (10, 33, 2, 6), (58, 34, 3, 6), (19, 44, 7, 3), (46, 44, 7, 3)]
DOORS: list[Area] = [(26, 26, 1, 2), (45, 26, 1, 2), (48, 8, 1, 2), (10, 36, 2, 1)]
POOLS: list[Area] = [(10, 25, 4, 4), (57, 25, 6, 4), (30, 44, 3, 3), (39, 44, 3, 3), (58, 7, 3, 3)]
CARPET: Area = (35, 5, 2, 29)
PILLARS: list[Cell] = [*((x, y) for x in (30, 33, 38, 41) for y in (23, 30)),
                       *((x, y) for x in (31, 40) for y in (6, 10)),
                       *((x, y) for x in (8, 12, 16) for y in (7, 11)), *((x, 44) for x in range(8, 15)),
                       *((x, y) for x in (57, 58, 61, 62) for y in (44, 45))]


def cells(*areas: Area) -> Iterator[Cell]:
    for left, top, width, height in areas:
        yield from ((x, y) for y in range(top, top + height) for x in range(left, left + width))


def write_tiles() -> None:
    rows = len(TILES) // SHEET_COLUMNS
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, SHEET_COLUMNS * TILE, rows * TILE)
    for index, draw in enumerate(TILES.values()):
        pen = Pen(surface)
        with pen.at((index % SHEET_COLUMNS + 0.5) * TILE, (index // SHEET_COLUMNS + 0.5) * TILE):
            with pen.inside(box(0, 0, TILE, TILE)):
                draw(pen)
    surface.write_to_png(str(FOLDER / "tiles.png"))

    def animation(name: str, milliseconds: int) -> str:
        frames = (f'<frame tileid="{IDS[name + str(index)]}" duration="{milliseconds}"/>' for index in range(3))
        return f"<animation>{''.join(frames)}</animation>"

    (FOLDER / "tiles.tsx").write_text(f"""<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="dungeon" tilewidth="{TILE}" tileheight="{TILE}" \
tilecount="{len(TILES)}" columns="{SHEET_COLUMNS}">
 <image source="tiles.png" width="{surface.get_width()}" height="{surface.get_height()}"/>
 <tile id="{IDS["water0"]}">
  <properties><property name="cost" type="int" value="8"/></properties>
  {animation("water", 300)}
 </tile>
 <tile id="{IDS["torch0"]}">{animation("torch", 130)}</tile>
 <tile id="{IDS["door_shut"]}" type="door_shut"/>
 <tile id="{IDS["door_open"]}" type="door_open"/>
</tileset>
""", encoding="utf-8")


def layer(number: int, name: str, tiles: dict[Cell, str], turned: set[Cell], properties: str = "") -> str:
    words = [(IDS[tiles[cell]] + 1 | TURNED * (cell in turned)) if cell in tiles else 0
             for cell in cells((0, 0, COLUMNS, ROWS))]
    data = base64.b64encode(zlib.compress(struct.pack(f"<{len(words)}I", *words), 9)).decode()
    return (f' <layer id="{number}" name="{name}" width="{COLUMNS}" height="{ROWS}">{properties}\n'
            f'  <data encoding="base64" compression="zlib">{data}</data>\n </layer>\n')


def write_map() -> None:
    chance = random.Random(1)
    ground = {cell: f"floor{chance.choices(range(4), (3, 3, 6, 1))[0]}" for cell in cells(*ROOMS, *PASSAGES)}
    ground |= {cell: "carpet" for cell in cells(CARPET)} | {cell: "water0" for cell in cells(*POOLS)}
    walkable = set(ground) - set(PILLARS)
    torches = [(x, top - 1) for left, top, width, _ in ROOMS for x in (left + 3, left + width - 4)]
    graves = [(x, y) for left, top, width, height in ROOMS[1:]
              for x, y in ((left + 1, top + 1), (left + width - 2, top + height - 2))]
    litter = {cell: "bones" for cell in sorted(walkable) if "floor" in ground[cell] and chance.random() < 0.025}
    litter |= {cell: "grave" for cell in graves}

    def wall_at(x: int, y: int) -> str:
        if (x, y + 1) in walkable:
            return "torch0" if (x, y) in torches else "bricks"
        return "coping" if walkable.intersection(cells((x - 1, y - 1, 3, 3))) else "rock"

    walls = {cell: wall_at(*cell) for cell in cells((0, 0, COLUMNS, ROWS)) if cell not in walkable}
    upright = set(cells(*(area for area in DOORS if area[2] == 1)))
    places = [("start", (35, 26, 2, 2)), *(("door", area) for area in DOORS),
              *(("grave", (x, y, 1, 1)) for x, y in graves), *(("torch", (x, y + 1, 1, 1)) for x, y in torches),
              *(("pool", area) for area in POOLS)]
    objects = "".join(
        f'  <object id="{number}" type="{kind}" x="{x * TILE}" y="{y * TILE}" '
        f'width="{w * TILE}" height="{h * TILE}"/>\n'
        for number, (kind, (x, y, w, h)) in enumerate(places, 1))
    solid = '\n  <properties><property name="solid" type="bool" value="true"/></properties>'
    (FOLDER / "dungeon.tmx").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{COLUMNS}" height="{ROWS}" '
        f'tilewidth="{TILE}" tileheight="{TILE}" infinite="0" nextlayerid="6" nextobjectid="{len(places) + 1}">\n'
        ' <tileset firstgid="1" source="tiles.tsx"/>\n'
        + layer(1, "floor", ground, set()) + layer(2, "litter", litter, set()) + layer(3, "walls", walls, set(), solid)
        + layer(4, "doors", {cell: "door_shut" for cell in cells(*DOORS)}, upright)
        + f' <objectgroup id="5" name="places">\n{objects} </objectgroup>\n</map>\n', encoding="utf-8")


FOLDER.mkdir(exist_ok=True)
write_tiles()
write_map()
