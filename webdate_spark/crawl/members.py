"""An archive's bytes with gzip or LZ4 undone, knowing where each compressed member lies in the file."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO

from isal import igzip_lib
from lz4.frame import LZ4FrameDecompressor

from webdate_spark.crawl.sniff import GZIP_ERROR, GZIP_MAGIC

LZ4_MAGIC = b"\x04\x22\x4d\x18"
_INPUT_STEP = 64 << 10
_OUTPUT_STEP = 1 << 20
# A decompressor that fails gives nothing of the step that failed, so that step is done again in small ones.
_CAREFUL_STEP = 64
_CODEC_ERRORS = (GZIP_ERROR, RuntimeError)


class Stretch:
    """A window on the content from `start` to the file's `end` or to the first damage, whichever comes first.

    Positions count decompressed bytes from `start`.
    """

    def __init__(self, file: BinaryIO, start: int, end: int) -> None:
        self._file, self._end = file, end
        # The file offset up to which the decompressor has been given bytes.
        self._fed = start
        file.seek(start)
        head = file.read(len(LZ4_MAGIC))
        self._magic = next((magic for magic in (GZIP_MAGIC, LZ4_MAGIC) if head.startswith(magic)), None)
        self._chunks = self._inflated() if self._magic else self._read(start, _INPUT_STEP)
        # The position and file offset of each member's start, and of the last one's end.
        self._edges = deque([(0, start)])
        self.window = bytearray()
        #: Of the window's first byte.
        self.position = 0
        self.exhausted = False
        #: Whether the file ends inside a member.
        self.clipped = False
        #: The decompressor's complaint, if the stretch ends in damage.
        self.damage: str | None = None

    def fill(self, size: int) -> None:
        """Grow the window to `size` bytes or more, unless the stretch ends first."""
        while len(self.window) < size and not self.exhausted:
            chunk = next(self._chunks, None)
            self.exhausted = chunk is None
            self.window += chunk or b""

    def drop(self, size: int) -> None:
        """Move the window's start on by `size` bytes, or to the stretch's end."""
        while size > 0:
            self.fill(1)
            step = min(size, len(self.window))
            if not step:
                return
            del self.window[:step]
            self.position += step
            size -= step
            self._forget_edges()

    def offset(self) -> tuple[int, bool]:
        """Where the window starts, as its member's offset plus the bytes into it, and whether that is a file offset."""
        self.fill(1)
        self._forget_edges()
        position, offset = self._edges[0]
        return offset + self.position - position, position == self.position or not self._magic

    def last_member(self) -> tuple[int, int]:
        """The position and file offset of the member in which a clipped or damaged stretch ends."""
        return self._edges[-1]

    def after_damage(self, opens_record: Callable[[bytearray], object]) -> "Stretch | None":
        """The stretch from the next member that opens with a record."""
        assert self._magic
        place = self.last_member()[1] + 1
        while len(chunk := next(self._read(place, _INPUT_STEP), b"")) > len(self._magic):
            for magic in re.finditer(re.escape(self._magic), chunk):
                trial = Stretch(self._file, place + magic.start(), self._end)
                trial.fill(4096)
                if opens_record(trial.window):
                    return trial
            place += len(chunk) - len(self._magic)
        return None

    def _forget_edges(self) -> None:
        while len(self._edges) > 1 and self._edges[1][0] <= self.position:
            self._edges.popleft()

    def _read(self, place: int, step: int, careful_from: int | None = None) -> Iterator[bytes]:
        while place < self._end:
            careful = careful_from is not None and place >= careful_from
            self._file.seek(place)
            chunk = self._file.read(min(_CAREFUL_STEP if careful else step, self._end - place))
            if not chunk:
                return
            place += len(chunk)
            yield chunk

    def _inflated(self) -> Iterator[bytes]:
        given = 0
        try:
            for chunk in self._members(None):
                given += len(chunk)
                yield chunk
            return
        except _CODEC_ERRORS as error:
            self.damage = str(error)
        position = self.last_member()[0]
        try:
            for chunk in self._members(self._fed - 2 * _INPUT_STEP):
                yield chunk[max(0, given - position) :]
                position += len(chunk)
        except _CODEC_ERRORS:
            return

    def _members(self, careful_from: int | None) -> Iterator[bytes]:
        position, self._fed = self.last_member()
        inflater = None
        for data in self._read(self._fed, _INPUT_STEP, careful_from):
            self._fed += len(data)
            while data or (inflater and not inflater.needs_input):
                if inflater is None:
                    # Some writers pad between members.
                    if not (data := data.lstrip(b"\0\r\n")):
                        break
                    self._edges[-1] = (position, self._fed - len(data))
                    inflater = self._inflater()
                chunk = inflater.decompress(data, _OUTPUT_STEP)
                position += len(chunk)
                data = b""
                if inflater.eof:
                    data, inflater = inflater.unused_data or b"", None
                    self._edges.append((position, self._fed - len(data)))
                yield chunk
        self.clipped = inflater is not None

    def _inflater(self) -> Any:
        if self._magic == GZIP_MAGIC:
            return igzip_lib.IgzipDecompressor(flag=igzip_lib.DECOMP_GZIP)
        return LZ4FrameDecompressor()
