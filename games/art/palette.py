"""The colours that every game shares. Shadows lean to violet and lights to cream, so any two tones sit together."""

from typing import NamedTuple

Color = int  # 0xRRGGBB


class Tone(NamedTuple):
    light: Color
    base: Color
    dark: Color


INK = 0x181430  # every outline
NIGHT = 0x0E0C22
CREAM = 0xFFF6E0
WHITE = 0xFFFFFF

RED = Tone(0xFF9478, 0xEE4048, 0xA01F4A)
ORANGE = Tone(0xFFCB70, 0xFF8F32, 0xC8502E)
GOLD = Tone(0xFFF5B0, 0xFFD23F, 0xDB8E26)
GREEN = Tone(0xC4F584, 0x5FCB52, 0x268560)
TEAL = Tone(0x92F2D4, 0x24B8A6, 0x17687E)
CYAN = Tone(0xD2FBFF, 0x52DCFF, 0x2488DC)
BLUE = Tone(0x92BEFF, 0x3F78F0, 0x2C3CA4)
PURPLE = Tone(0xD4A4FF, 0x9654E6, 0x552C9E)
PINK = Tone(0xFFC4E8, 0xFF52B0, 0xB81F84)
BROWN = Tone(0xD09C6C, 0x96603F, 0x5A3438)
BONE = Tone(0xFFFFFF, 0xE8E8F2, 0x9C9EC4)
STEEL = Tone(0xB4BEDC, 0x707AA4, 0x3E426C)
SLATE = Tone(0x5C6290, 0x383A62, 0x232244)


def mix(first: Color, second: Color, amount: float) -> Color:
    """The colour `amount` of the way from `first` to `second`."""
    return sum(round((first >> s & 255) * (1 - amount) + (second >> s & 255) * amount) << s for s in (16, 8, 0))
