"""encode.py RATE CHANNELS FORMAT [TITLE [ALBUM]]: encodes the 16-bit file `samples` as `sound`.

For the tests under Wine, because the libsndfile that is built for Windows has no lossy encoders. This is Linux's.
"""

import array
import ctypes
import sys
from pathlib import Path

WRITE, SCALE_INTEGERS, TITLE, ALBUM, MPEG = 0x20, 0x1015, 1, 7, 0x230000

rate, channels, sound_format = map(int, sys.argv[1:4])
library = ctypes.CDLL("libsndfile.so.1")
library.sf_open.restype = ctypes.c_void_p
info = (ctypes.c_int * 8)(0, 0, rate, channels, sound_format)  # SF_INFO, which starts with a 64-bit count
file = ctypes.c_void_p(library.sf_open(b"sound", WRITE, info))
library.sf_command(file, SCALE_INTEGERS, None, 1)
for kind, text in zip((TITLE, ALBUM), sys.argv[4:]):
    library.sf_set_string(file, kind, text.encode())
values = array.array("h", Path("samples").read_bytes())
if sound_format & 0xFFF0000 == MPEG:
    library.sf_write_float(file, array.array("f", (value / 32768 for value in values)).tobytes(), ctypes.c_int64(len(values)))
else:
    library.sf_write_short(file, values.tobytes(), ctypes.c_int64(len(values)))
library.sf_close(file)
