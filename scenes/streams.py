"""Named random streams."""

import hashlib
import struct
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

UNIT = 2.0**-32
_WORD = np.dtype("<u4")


@dataclass(slots=True, unsafe_hash=True)
class Stream:
    """Random numbers that are a pure function of a name, such as "episode/7/query/3/camera".

    They come from SHAKE-128, so no NumPy release can change them, and a new stream costs a microsecond
    where a `Generator` costs twenty. A stream has no state: ask a new branch for new numbers.
    """

    name: str

    def __truediv__(self, branch: object) -> "Stream":
        return Stream(f"{self.name}/{branch}")

    def uniforms(self, count: int) -> np.ndarray:
        """Floats in [0, 1)."""
        return self.words(count) * UNIT

    def floats(self, count: int) -> list[float]:
        """`uniforms` as a list, which for a few is quicker."""
        digest = hashlib.shake_128(self.name.encode()).digest(4 * count)
        return [word * UNIT for word in struct.unpack(f"<{count}I", digest)]

    def words(self, count: int) -> np.ndarray:
        """uint32, which times `UNIT` are the `uniforms`."""
        return np.frombuffer(hashlib.shake_128(self.name.encode()).digest(4 * count), _WORD)

    def distinct(self, count: int, among: int) -> list[int]:
        """Different integers below `among`, in random order. It starts afresh if they run out."""
        chosen = []
        moved: dict[int, int] = {}
        # A Fisher–Yates shuffle that stores only what it has moved.
        for draw, uniform in enumerate(self.floats(count)):
            first = draw % among
            if first == 0:
                moved.clear()
            pick = first + int(uniform * (among - first))
            chosen.append(moved.get(pick, pick))
            moved[pick] = moved.get(first, first)
        return chosen

    def shuffled(self, among: int) -> Iterator[int]:
        """All integers below `among` in the order of `distinct`, at a cost that grows with the number taken."""
        done = 0
        while done < among:
            count = min(max(8, 4 * done), among)
            yield from self.distinct(count, among)[done:]
            done = count

    def generator(self) -> np.random.Generator:
        """A NumPy generator, for work that is not done at every step."""
        return np.random.default_rng(int.from_bytes(hashlib.shake_128(self.name.encode()).digest(16)))
