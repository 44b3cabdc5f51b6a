"""Closed outlines for a Pen. Units are the game's pixels, y points down and angles are degrees."""

import math
from collections.abc import Callable, Sequence

import cairo

Point = tuple[float, float]
Shape = Callable[[cairo.Context], None]


def polar(radius: float, angle: float) -> Point:
    return radius * math.cos(math.radians(angle)), radius * math.sin(math.radians(angle))


def wave(phase: float) -> float:
    """A sine that goes once round as `phase` goes from 0 to 1."""
    return math.sin(phase * math.tau)


def mirrored(right_half: Sequence[Point]) -> list[Point]:
    """The points, then their reflections in x = 0 in reverse order."""
    return [*right_half, *((-x, y) for x, y in reversed(right_half) if x != 0)]


def ellipse(x: float, y: float, radius_x: float, radius_y: float) -> Shape:
    def trace(context: cairo.Context) -> None:
        context.save()
        context.translate(x, y)
        context.scale(max(radius_x, 0.001), max(radius_y, 0.001))
        context.new_sub_path()
        context.arc(0, 0, 1, 0, math.tau)
        context.close_path()
        context.restore()

    return trace


def circle(x: float, y: float, radius: float) -> Shape:
    return ellipse(x, y, radius, radius)


def polygon(points: Sequence[Point], rounding: float = 0) -> Shape:
    """Straight sides, with each corner rounded over `rounding` pixels, or over half a side if that is less."""

    def toward(corner: Point, other: Point) -> Point:
        share = min(0.5, rounding / max(math.dist(corner, other), 0.001))
        return corner[0] + (other[0] - corner[0]) * share, corner[1] + (other[1] - corner[1]) * share

    def trace(context: cairo.Context) -> None:
        context.new_sub_path()
        for index, corner in enumerate(points):
            start, end = toward(corner, points[index - 1]), toward(corner, points[(index + 1) % len(points)])
            context.line_to(*start)
            handles = [(edge + 2 * tip) / 3 for point in (start, end) for edge, tip in zip(point, corner)]
            context.curve_to(handles[0], handles[1], handles[2], handles[3], *end)
        context.close_path()

    return trace


def blob(points: Sequence[Point]) -> Shape:
    """A smooth curve inside the polygon. Repeat a point to make it a sharp corner."""
    return polygon(points, math.inf)


def box(x: float, y: float, width: float, height: float, rounding: float = 0) -> Shape:
    """A rectangle centred on (x, y)."""
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return polygon([(x + dx * width / 2, y + dy * height / 2) for dx, dy in corners], rounding)


def star(x: float, y: float, outer: float, inner: float, points: int = 5, rounding: float = 0) -> Shape:
    corners = (polar(inner if i % 2 else outer, i * 180 / points - 90) for i in range(2 * points))
    return polygon([(x + dx, y + dy) for dx, dy in corners], rounding)


def union(*shapes: Shape) -> Shape:
    """Several clockwise shapes as one, with a single outline."""

    def trace(context: cairo.Context) -> None:
        for shape in shapes:
            shape(context)

    return trace
