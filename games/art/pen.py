"""The house style: inked outlines and cel shading, lit from above."""

import math
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

import cairo
from palette import INK, Color, Tone, mix
from shapes import Point, Shape


def _rgba(color: Color, alpha: float) -> tuple[float, float, float, float]:
    return (color >> 16) / 255, (color >> 8 & 255) / 255, (color & 255) / 255, max(0, min(1, alpha))


class Pen:
    def __init__(self, surface: cairo.ImageSurface) -> None:
        self.context = cairo.Context(surface)
        self.context.set_line_join(cairo.LINE_JOIN_ROUND)
        self.context.set_line_cap(cairo.LINE_CAP_ROUND)

    def solid(self, shape: Shape, tone: Tone, outline: float = 1.2, depth: float = 2) -> None:
        """A shaded body: ink around it, a lit upper rim, and a shadow `depth` pixels high along its underside."""
        self.stroke(shape, INK, 2 * outline)
        self.fill(shape, tone.dark)
        with self.inside(shape), self._shifted(-depth):
            self.fill(shape, tone.light)
            with self.inside(shape), self._shifted(depth * 1.45):
                self.gradient(shape, mix(tone.base, tone.light, 0.3), tone.base)

    def fill(self, shape: Shape, color: Color, alpha: float = 1) -> None:
        shape(self.context)
        self.context.set_source_rgba(*_rgba(color, alpha))
        self.context.fill()

    def stroke(self, shape: Shape, color: Color, width: float = 1, alpha: float = 1) -> None:
        shape(self.context)
        self.context.set_source_rgba(*_rgba(color, alpha))
        self.context.set_line_width(width)
        self.context.stroke()

    def line(self, points: Sequence[Point], color: Color, width: float = 1, alpha: float = 1) -> None:
        def trace(context: cairo.Context) -> None:
            for point in points:
                context.line_to(*point)

        self.stroke(trace, color, width, alpha)

    def gradient(self, shape: Shape, top: Color, bottom: Color, alphas: tuple[float, float] = (1, 1)) -> None:
        shape(self.context)
        _, y0, _, y1 = self.context.path_extents()
        ramp = cairo.LinearGradient(0, y0, 0, y1)
        ramp.add_color_stop_rgba(0, *_rgba(top, alphas[0]))
        ramp.add_color_stop_rgba(1, *_rgba(bottom, alphas[1]))
        self.context.set_source(ramp)
        self.context.fill()

    def glow(self, x: float, y: float, radius: float, color: Color, alpha: float = 1) -> None:
        ramp = cairo.RadialGradient(x, y, 0, x, y, radius)
        for step in range(9):
            ramp.add_color_stop_rgba(step / 8, *_rgba(color, alpha * (1 - (step / 8) ** 2) ** 2))
        self.context.set_source(ramp)
        self.context.paint()

    @contextmanager
    def at(self, x: float = 0, y: float = 0, angle: float = 0, scale: float | Point = 1) -> Iterator[None]:
        """Draws moved, turned and scaled. A negative scale mirrors."""
        self.context.save()
        self.context.translate(x, y)
        self.context.rotate(math.radians(angle))
        self.context.scale(*(scale if isinstance(scale, tuple) else (scale, scale)))
        yield
        self.context.restore()

    def both_sides(self) -> Iterator[int]:
        """Runs a loop's body twice: as it stands (1), then mirrored in x = 0 (-1)."""
        for side in (1, -1):
            with self.at(scale=(side, 1)):
                yield side

    @contextmanager
    def inside(self, shape: Shape) -> Iterator[None]:
        """Draws only within `shape`."""
        self.context.save()
        shape(self.context)
        self.context.clip()
        yield
        self.context.restore()

    @contextmanager
    def faded(self, alpha: float) -> Iterator[None]:
        """Draws a group as one translucent picture."""
        self.context.push_group()
        yield
        self.context.pop_group_to_source()
        self.context.paint_with_alpha(alpha)

    def _shifted(self, down: float) -> AbstractContextManager[None]:
        # The light stays overhead however the pen is turned.
        dx, dy = self.context.device_to_user_distance(0, 1)
        size = math.hypot(dx, dy)
        return self.at(dx / size * down, dy / size * down)
