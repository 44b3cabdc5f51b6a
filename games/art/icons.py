"""Writes the icons of Shooter, Horde and the launcher."""

from horde_creatures import ogre
from palette import BLUE, CREAM, CYAN, GOLD, PINK, SLATE, TEAL
from pen import Pen
from shapes import circle, polar
from sheet import write_icon
from shooter_planes import hero


def salvo(pen: Pen) -> None:
    """Three arcs of bullets, from the lower left corner."""
    pen.glow(-20, 20, 22, CREAM, 0.8)
    for distance, count, size, tone in ((18, 3, 3.4, GOLD), (31, 4, 4.2, PINK), (45, 5, 5, CYAN)):
        for index in range(count):
            x, y = polar(distance, -80 + 70 * index / (count - 1))
            pen.solid(circle(x - 22, y + 22, size), tone, 0.8, 1)


write_icon("shooter", BLUE, 3.2, lambda pen: hero(pen, 0))
write_icon("horde", TEAL, 4.4, lambda pen: ogre(pen, 0))
write_icon("salvo", SLATE, 3.6, salvo)
