"""Writes the viewer's robot, drawn facing right with its pivot between its feet."""

from typing import NamedTuple

from palette import BONE, CYAN, GOLD, INK, ORANGE, RED, SLATE, STEEL, WHITE, Tone
from pen import Pen
from shapes import Point, blob, box, circle, ellipse, polar, polygon, wave
from sheet import Clip, write_sheet

Limb = tuple[float, float]  # degrees forward at the hip or shoulder, then at the knee or elbow


class Pose(NamedTuple):
    legs: tuple[Limb, Limb]  # the far one first
    arms: tuple[Limb, Limb]
    hip: float = 15  # its height above the ground
    lean: float = 0
    wind: float = 0  # how far the scarf and the aerial trail, 0 to 1
    flutter: float = 0
    eyes: float = 1  # how open they are


def limb(pen: Pen, start: Point, angles: Limb, length: float, tone: Tone) -> Point:
    """Draws two joined rods, and returns where they end."""
    points = [start]
    for angle in (angles[0], angles[0] + angles[1]):
        x, y = polar(length, 90 - angle)
        points.append((points[-1][0] + x, points[-1][1] + y))
    pen.line(points, INK, 5)
    pen.line(points, tone.base, 2.8)
    return points[-1]


def leg(pen: Pen, x: float, angles: Limb, far: bool) -> None:
    ankle = limb(pen, (x, 0), angles, 5.5, SLATE if far else STEEL)
    with pen.at(*ankle, angle=-0.7 * min(sum(angles) + 18, 0)):
        pen.solid(polygon([(-3.5, -2), (3, -2), (7, 3), (7, 3), (-3.5, 3), (-3.5, 3)], 3), RED if far else ORANGE, 1, 1)


def arm(pen: Pen, x: float, angles: Limb, far: bool) -> None:
    hand = limb(pen, (x, -10), angles, 4.6, SLATE if far else STEEL)
    pen.solid(circle(*hand, 2.7), RED if far else ORANGE, 1, 1)


def scarf(pen: Pen, pose: Pose) -> None:
    with pen.at(-6, -14, angle=-62 + 66 * pose.wind):
        ripple = 2.4 * pose.flutter
        tail = [(2, -2), (-7, -3 + ripple), (-16, -3 - ripple), (-16, -3 - ripple), (-13, -ripple),
                (-16, 3 - ripple), (-16, 3 - ripple), (-7, 3 + ripple), (2, 2)]
        pen.solid(blob(tail), RED, 1, 1)


def head(pen: Pen, pose: Pose) -> None:
    tip = (-2 - 5 * pose.wind + pose.flutter, -16 + pose.wind)
    pen.line([(-1, -9), tip], INK, 1.6)
    pen.glow(*tip, 5, GOLD.base, 0.5)
    pen.solid(circle(*tip, 2), GOLD, 0.9, 0.8)
    pen.solid(box(0, 0, 27, 20, 9), BONE, 1.2, 2.2)
    pen.solid(ellipse(-10.5, 0.5, 3.2, 4.4), ORANGE, 1, 1)
    pen.fill(box(3.5, 0, 16, 12, 6), INK)
    for x in (0.5, 7):
        pen.glow(x, 0, 4.5, CYAN.base, 0.45 * pose.eyes)
        pen.fill(box(x, 0, 2.8, 0.9 + 4.8 * pose.eyes, 1.6), CYAN.light)
    pen.line([(-6, -7.4), (0, -7.8)], WHITE, 1.2)


def robot(pen: Pen, pose: Pose) -> None:
    with pen.at(0, -pose.hip - 0.5):
        with pen.at(angle=pose.lean):
            scarf(pen, pose)
            arm(pen, 5, pose.arms[0], far=True)
        leg(pen, 3, pose.legs[0], far=True)
        leg(pen, -3, pose.legs[1], far=False)
        with pen.at(angle=pose.lean):
            pen.solid(box(0, -6, 16, 15, 6), BONE, 1.2, 2.2)
            pen.solid(circle(3, -6, 2.4), CYAN, 0.8, 0.8)
            pen.solid(box(0, -13, 17, 4.5, 2.4), RED, 1, 1)
            with pen.at(0.5, -24, angle=-0.4 * pose.lean):
                head(pen, pose)
            arm(pen, -4.5, pose.arms[1], far=False)


def idle(pen: Pen, phase: float) -> None:
    bend = 9 + 9 * wave(phase)
    legs = ((bend, -2 * bend), (bend, -2 * bend))
    arms = ((22, 30 + bend), (-12, 22 + bend))
    hip = 4 + polar(11, bend)[0]
    robot(pen, Pose(legs, arms, hip, flutter=0.35 * wave(phase), eyes=0 if phase == 0.75 else 1))


def run(pen: Pen, phase: float) -> None:
    def stride(at: float) -> Limb:
        return 12 + 52 * wave(at), -42 - 40 * wave(at + 0.3)

    def swing(at: float) -> Limb:
        return -10 - 65 * wave(at), 75

    hip = 14.6 + 2.4 * abs(wave(phase))
    legs, arms = (stride(phase), stride(phase + 0.5)), (swing(phase), swing(phase + 0.5))
    robot(pen, Pose(legs, arms, hip, lean=13, wind=1, flutter=wave(2 * phase)))


def jump(pen: Pen, phase: float) -> None:
    tuck = wave(phase / 2)
    legs = ((15 + 65 * tuck, -15 - 85 * tuck), (-25 + 25 * phase, -10 - 65 * tuck))
    arms = ((125 - 25 * phase, 25), (-40 - 75 * phase, 20 - 40 * phase))
    robot(pen, Pose(legs, arms, 16, lean=8 * phase - 4, wind=1.5 * phase, flutter=wave(2 * phase)))


SIZE, FEET = (64, 64), (0.5, 1.0)
write_sheet("viewer", "robot", [
    Clip("idle", SIZE, idle, 8, 160, pivot=FEET),
    Clip("run", SIZE, run, 8, 60, pivot=FEET),
    Clip("jump", SIZE, jump, 6, 100, once=True, pivot=FEET),
], density=4)
