"""Writes clips as a PNG sheet with Aseprite-style JSON beside it."""

import json
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cairo
from palette import INK, Tone
from pen import Pen
from shapes import Point, box

GAMES = Path(__file__).resolve().parent.parent
SHEET_WIDTH = 1024


@dataclass(frozen=True)
class Clip:
    """`draw` gets a pen whose origin is the pivot, and the frame's phase: 0, 1/frames, 2/frames and so on."""

    name: str
    size: tuple[int, int]  # in the game's pixels
    draw: Callable[[Pen, float], None]
    frames: int = 1
    frame_ms: int = 100
    once: bool = False
    pivot: Point = (0.5, 0.5)


def _place(clips: Sequence[Clip], density: float) -> list[tuple[Clip, int, dict[str, int]]]:
    """Each frame's clip, index and rectangle, in rows."""
    places = []
    x = y = row_height = 0
    for clip in clips:
        width, height = (round(side * density) for side in clip.size)
        for index in range(clip.frames):
            if x + width > SHEET_WIDTH:
                x, y, row_height = 0, y + row_height, 0
            places.append((clip, index, {"x": x, "y": y, "w": width, "h": height}))
            x, row_height = x + width, max(row_height, height)
    return places


def _lines(items: Sequence[object]) -> str:
    return "[\n" + ",\n".join("  " + json.dumps(item) for item in items) + "\n]"


def write_sheet(game: str, name: str, clips: Sequence[Clip], density: float = 2) -> None:
    """Writes games/GAME/assets/NAME.png and NAME.json, with `density` texels to each of the game's pixels."""
    places = _place(clips, density)
    width = max(area["x"] + area["w"] for _, _, area in places)
    height = max(area["y"] + area["h"] for _, _, area in places)
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, width, height)
    frames, tags = [], []
    for number, (clip, index, area) in enumerate(places):
        pen = Pen(surface)
        pen.context.rectangle(area["x"], area["y"], area["w"], area["h"])
        pen.context.clip()
        with pen.at(area["x"] + area["w"] * clip.pivot[0], area["y"] + area["h"] * clip.pivot[1], scale=density):
            clip.draw(pen, index / clip.frames)
        frame = {"filename": f"{clip.name} {index}", "frame": area, "duration": clip.frame_ms}
        frames.append(frame | ({"pivot": dict(zip("xy", clip.pivot))} if clip.pivot != (0.5, 0.5) else {}))
        if index == 0:
            tag = {"name": clip.name, "from": number, "to": number + clip.frames - 1, "direction": "forward"}
            tags.append(tag | ({"repeat": "1"} if clip.once else {}))

    folder = GAMES / game / "assets"
    folder.mkdir(parents=True, exist_ok=True)
    surface.write_to_png(str(folder / f"{name}.png"))
    meta = f'"image": "{name}.png", "scale": "{density}", "frameTags": {_lines(tags)}'
    (folder / f"{name}.json").write_text(f'{{"frames": {_lines(frames)},\n"meta": {{{meta}}}}}\n', encoding="utf-8")


def reduce_colors(game: str, name: str) -> None:
    """Rewrites a sheet with 256 colours, which look the same and take a quarter of the download."""
    file = GAMES / game / "assets" / f"{name}.png"
    subprocess.run(["pngquant", "--force", "--speed", "1", "--strip", "--output", file, file], check=True)


def write_icon(game: str, sky: Tone, scale: float, draw: Callable[[Pen], None]) -> None:
    """Writes games/GAME/icon.png, which a shipped game wears: `draw`, enlarged, on a rounded tile."""
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, 256, 256)
    pen, tile = Pen(surface), box(128, 128, 240, 240, 48)
    pen.gradient(tile, sky.base, sky.dark)
    with pen.inside(tile), pen.at(128, 128, scale=scale):
        draw(pen)
    pen.stroke(tile, INK, 8)
    surface.write_to_png(str(GAMES / game / "icon.png"))
