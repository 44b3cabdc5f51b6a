"""A small synthesiser. A sound is a list of mono samples; times are seconds and pitches are MIDI note numbers."""

import math
import random
import subprocess
import sys
from array import array
from collections.abc import Callable
from functools import cache
from operator import add
from pathlib import Path

RATE = 32_000
ROOT = Path(__file__).resolve().parent.parent.parent
TABLE_SIZE = 2048

Sound = list[float]

# The strength of each harmonic, counted from 1.
TIMBRES: dict[str, Callable[[int], float]] = {
    "sine": lambda n: float(n == 1),
    "triangle": lambda n: (0, 1, 0, -1)[n % 4] / n**2,
    "square": lambda n: n % 2 / n,
    "pulse": lambda n: math.sin(n * math.pi / 4) / n,
    "saw": lambda n: 0.7 / n,
    "organ": lambda n: {1: 0.7, 2: 0.45, 3: 0.2, 4: 0.2, 8: 0.08}.get(n, 0),
    "wood": lambda n: {1: 1, 4: 0.22, 10: 0.04}.get(n, 0),
}


def pitch(name: str) -> int:
    """'A4' is 69, 'Bb4' and 'A#4' are 70."""
    return "C D EF G A B".index(name[0]) + name.count("#") - name.count("b") + 12 * (int(name[-1]) + 1)


def hertz(note: float) -> float:
    return 440 * math.pow(2, (note - 69) / 12)


@cache
def _wave_table(timbre: str, harmonics: int) -> Sound:
    parts = [(n, TIMBRES[timbre](n)) for n in range(1, harmonics + 1)]
    return [sum(size * math.sin(n * i * math.tau / TABLE_SIZE) for n, size in parts if size) for i in range(TABLE_SIZE)]


def _shaped(sound: Sound, gain: float, decay: float, attack: float) -> Sound:
    """Fades in over `attack`, falls by e^-decay over the length, and ends without a click."""
    count = len(sound)
    release = min(count / 2, 0.02 * RATE)
    return [value * gain * math.exp(-decay * i / count) * min(1, i / (attack * RATE), (count - i) / release)
            for i, value in enumerate(sound)]


@cache
def tone(timbre: str, note: float, seconds: float, gain: float = 1, *, to: float | None = None, decay: float = 3,
         attack: float = 0.003, vibrato: float = 0) -> Sound:
    """A note that may glide `to` another. Harmonics above 9 kHz are left out, so nothing aliases."""
    end = note if to is None else to
    table = _wave_table(timbre, max(1, min(24, int(9000 / hertz(max(note, end))))))
    count, phase, sound = int(seconds * RATE), 0.0, []
    for i in range(count):
        wobble = vibrato * min(1, 4 * i / RATE) * math.sin(i * math.tau * 5.5 / RATE)
        phase += hertz(note + (end - note) * i / count + wobble) * TABLE_SIZE / RATE
        sound.append(table[int(phase) % TABLE_SIZE])
    return _shaped(sound, gain, decay, attack)


@cache
def noise(start_hz: float, end_hz: float, seconds: float, gain: float = 1, *, decay: float = 4, attack: float = 0.002,
          width: float = 1.2) -> Sound:
    """Noise through a band-pass filter that sweeps from one frequency to the other."""
    chance = random.Random(1)
    count, low, band, sound = int(seconds * RATE), 0.0, 0.0, []
    for i in range(count):
        step = math.pi * start_hz * math.pow(end_hz / start_hz, i / count) / RATE
        value = chance.uniform(-1, 1)
        for _ in range(2):  # two half steps keep the filter stable at high frequencies
            low += step * band
            band += step * (value - low - width * band)
        sound.append(band / math.sqrt(step) / 2)
    return _shaped(sound, gain, decay, attack)


def add_to(track: Sound, sound: Sound, seconds: float) -> None:
    start = int(seconds * RATE)
    end = start + len(sound)
    track.extend([0.0] * (end - len(track)))
    track[start:end] = map(add, track[start:end], sound)


def mix(*sounds: Sound) -> Sound:
    return series(0, *sounds)


def series(gap: float, *sounds: Sound) -> Sound:
    """Each sound starts `gap` after the one before."""
    track: Sound = []
    for index, sound in enumerate(sounds):
        add_to(track, sound, index * gap)
    return track


def run(timbre: str, notes: str, gap: float, seconds: float, decay: float = 4) -> Sound:
    return series(gap, *(tone(timbre, pitch(name), seconds, decay=decay) for name in notes.split()))


def echo(sound: Sound, delay: float, feedback: float = 0.3) -> Sound:
    return series(delay, *([value * feedback**repeat for value in sound] for repeat in range(3)))


def driven(sound: Sound, amount: float) -> Sound:
    return [math.tanh(value * amount) for value in sound]


def write(path: str, sound: Sound, peak: float) -> None:
    """Writes ROOT/PATH.ogg, scaled so that its loudest sample is `peak` of full scale."""
    scale = 32767 * peak / max(max(sound), -min(sound))
    target = ROOT / f"{path}.ogg"
    target.parent.mkdir(parents=True, exist_ok=True)
    options = f"--quiet --raw --raw-chan 1 --raw-rate {RATE} --raw-endianness {int(sys.byteorder == 'big')} --serial 1"
    subprocess.run(["oggenc", *options.split(), "--quality", "0", "--output", str(target), "-"], check=True,
                   input=array("h", (round(value * scale) for value in sound)).tobytes())
