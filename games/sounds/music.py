"""Writes every game's looping music.

A part is a row of steps: '-' holds the note before and '.' rests. A melody names its notes, eight to the bar, after
each bar's chord. The bass and the arpeggio repeat in every bar, and count up the notes of the chord from 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from synth import RATE, Sound, add_to, driven, echo, mix, noise, pitch, tone, write

DRUMS = {
    "k": mix(tone("sine", 52, 0.16, 0.8, to=24, decay=3.5), noise(2000, 500, 0.015, 0.2)),
    "s": mix(noise(3400, 1800, 0.15, 0.42, decay=5), tone("triangle", 55, 0.08, 0.28, to=48)),
    "h": noise(7500, 7500, 0.035, 0.13, width=0.8),
    "w": tone("wood", 77, 0.04, 0.14, decay=6),
}


@dataclass(frozen=True)
class Song:
    beats_per_minute: int
    lead: str  # a timbre
    lead_decay: float
    backing: str  # a timbre
    bass: str
    arpeggio: str
    drums: str
    bars: str


def notes(steps: list[str], seconds: float) -> Iterator[tuple[str, float, float]]:
    """Each note's name, start and length, when the steps fill `seconds`."""
    step = seconds / len(steps)
    starts = [index for index, name in enumerate(steps) if name != "-"]
    for start, end in zip(starts, [*starts[1:], len(steps)]):
        if steps[start] != ".":
            yield steps[start], start * step, (end - start) * step


def chord_note(chord: str, number: int) -> int:
    """Counted from the root, which lies between A1 and G#2."""
    root = (pitch(chord.removesuffix("m") + "0") + 3) % 12 + 33
    return root + (0, 3 if chord.endswith("m") else 4, 7)[number % 3] + 12 * (number // 3)


def perform(song: Song) -> Sound:
    bar = 240 / song.beats_per_minute
    bars = [text.split() for text in song.bars.replace("\n", "|").split("|") if text.strip()]
    band: Sound = []
    lead: Sound = []
    for index, (chord, *melody) in enumerate(bars):
        assert len(melody) == 8, f"bar {index + 1} has {len(melody)} steps"
        for name, start, length in notes(melody, bar):
            voice = tone(song.lead, pitch(name), length, 0.36, decay=song.lead_decay, attack=0.008, vibrato=0.14)
            add_to(lead, voice, index * bar + start)
        for name, start, length in notes(list(song.bass), bar):
            note = chord_note(chord, int(name))
            voice = mix(tone("triangle", note, length, 0.36, decay=1), tone("saw", note, length, 0.17))
            add_to(band, voice, index * bar + start)
        for name, start, length in notes(list(song.arpeggio), bar):
            add_to(band, tone(song.backing, chord_note(chord, int(name) + 6), 1.5 * length, 0.13), index * bar + start)
        for number in (5, 6, 7):
            add_to(band, tone("triangle", chord_note(chord, number), bar, 0.06, decay=0.6, attack=0.2), index * bar)
        fill = index % 8 == 7
        for name, start, _ in notes(list(song.drums[:-4] + "s.ss" if fill else song.drums), bar):
            add_to(band, DRUMS[name], index * bar + start)
    # What rings past the end sounds at the start, so that the loop has no seam.
    whole, length = mix(band, echo(lead, bar * 3 / 16)), int(len(bars) * bar * RATE)
    return driven(mix(whole[:length], whole[length:]), 0.7)


SONGS = {
    "shooter/assets/sounds/theme": Song(150, "pulse", 0.9, "square", "0.030.030.030.23", "0123212301232123",
                                        "k.h.s.hhk.k.s.h.", """
        Em E4 - - B4 - - E5 -  | C D5 - C5 - B4 - G4 -   | G B4 - - D5 - - G5 -   | D F#5 - D5 - A4 - - .
        Em E4 - - B4 - - E5 F#5 | C G5 - E5 - C5 - E5 G5 | D A5 - - F#5 - D5 E5 F#5 | B D#5 - - - B4 - - .
        C E5 - E5 D5 E5 - G5 - | D F#5 - F#5 E5 F#5 - A5 - | Bm B5 - - F#5 - D5 F#5 - | Em G5 - F#5 E5 - - B4 -
        Am C5 - E5 - A5 - G5 - | C E5 - G5 - C6 - B5 -   | D A5 - F#5 - D5 - F#5 A5 | B B5 - - - F#5 - D#5 -"""),
    "shooter/assets/sounds/boss": Song(172, "saw", 1.2, "pulse", "0030030030030023", "3212321232123210",
                                       "k.hks.h.kkh.s.hs", """
        Dm D5 - . D5 . A4 D5 F5 | Eb Eb5 - - G5 - - Eb5 - | Dm D5 - . D5 . F5 A5 F5 | C G5 - E5 - C5 - E5 -
        Bb F5 - - Bb5 - - F5 D5 | Gm G5 - - Bb5 - D6 Bb5 G5 | Eb Bb5 - G5 - Eb5 - G5 Bb5 | A A5 - E5 - C#5 - A4 C#5"""),
    "horde/assets/sounds/theme": Song(128, "organ", 0.7, "saw", "0-.00-2.0-.03-2.", "0212321202123212",
                                      "k.h.s.hkk.hhs.h.", """
        Dm D5 - - - F5 - E5 D5 | Dm A4 - - - - . A4 C5 | Bb D5 - - - F5 - G5 F5 | A E5 - - - C#5 - A4 -
        Dm D5 - - - F5 - G5 A5 | Gm Bb5 - - A5 G5 - D5 - | A E5 - G5 - F5 E5 D5 C#5 | Dm D5 - - - - - . .
        Gm G4 Bb4 D5 G5 - - F5 G5 | C E5 - C5 - G4 - C5 E5 | F F5 - A5 - C6 - A5 F5 | Bb D5 - - F5 Bb5 - A5 -
        Gm G5 - - D5 Bb4 - D5 G5 | Dm F5 - - D5 A4 - D5 F5 | E E5 - G#5 - B5 - G#5 E5 | A A5 - - - E5 - C#5 -"""),
    "flappy/assets/sounds/theme": Song(132, "wood", 3, "triangle", "0-..2-..0-..2-3.", "..2...3...2...31",
                                       "k.h.w.h.k.hhw.h.", """
        C G5 . E5 G5 . C6 - G5 | Am A5 . E5 C5 - . E5 - | F F5 . A5 C6 . A5 F5 A5 | G G5 - - D5 - . G4 B4
        C C5 . E5 G5 . E6 - C6 | E B5 . G#5 E5 - . G#5 B5 | F A5 C6 A5 F5 . D5 E5 F5 | G G5 - B5 - D6 - - .
        F C6 - A5 . F5 A5 C6 D6 | G B5 - G5 . D5 G5 B5 C6 | Em B5 - G5 E5 - G5 B5 - | Am A5 - - E5 C5 - E5 -
        Dm F5 . D5 F5 . A5 - F5 | G G5 . B4 D5 . F5 - D5 | C E5 G5 C6 - G5 - E5 - | G D5 - - . G4 A4 B4 D5"""),
    "snake/assets/sounds/theme": Song(112, "triangle", 2, "wood", "0-.0..2-..0.3-2.", "0.2.31.20.2.31.2",
                                      "k.h.w.hk..k.w.hh", """
        F . C5 F5 G5 A5 - G5 F5 | Dm D5 - - F5 - - A4 - | Bb . Bb4 D5 F5 G5 - F5 D5 | C E5 - - C5 - - . .
        F . C5 F5 G5 A5 - C6 A5 | Am E5 - - A5 - - G5 E5 | Bb F5 - D5 - Bb4 - D5 F5 | C G5 - - - - - . .
        Dm A5 - . A5 G5 F5 - D5 | Am E5 - . E5 D5 C5 - A4 | Bb D5 - F5 - Bb5 - A5 G5 | F A5 - - F5 - - C5 -
        Gm D5 - G5 - Bb5 - G5 - | Bb F5 - - D5 - F5 G5 A5 | C G5 - E5 - C5 - D5 E5 | C G5 - - - . . . ."""),
}

for path, written in SONGS.items():
    write(f"games/{path}", perform(written), 0.6)
