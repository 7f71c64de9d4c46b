"""Sound as a sequence of overlapping spectra, and back."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lami_bt.hardware.recognisers.protocol import RATE_HZ, Samples

SIZE, HOP = 1024, 256
FRAME_S = HOP / RATE_HZ
HERTZ = np.fft.rfftfreq(SIZE, 1 / RATE_HZ)
WINDOW = np.sin(np.pi * (np.arange(SIZE) + 0.5) / SIZE)

Spectrum = NDArray[np.complex128]


def band(low_hz: float, high_hz: float) -> slice:
    return slice(*np.searchsorted(HERTZ, [low_hz, high_hz]).tolist())


def frames(seconds: float) -> int:
    return round(seconds / FRAME_S)


class Analysis:
    def __init__(self) -> None:
        self._samples: Samples | None = None

    def feed(self, block: Samples) -> Iterator[Spectrum]:
        """From (samples, channels) to (channels, frequencies), once per HOP samples."""
        if self._samples is None:
            self._samples = np.zeros((SIZE - HOP, block.shape[1]), np.float32)
        self._samples = np.concatenate([self._samples, np.clip(np.nan_to_num(block), -4, 4)])
        while len(self._samples) >= SIZE:
            spectra = np.fft.rfft(self._samples[:SIZE].T * WINDOW)
            self._samples = self._samples[HOP:]
            yield spectra


class OverlapAdd:
    def __init__(self) -> None:
        self._sum = np.zeros(SIZE)

    def next(self, spectrum: Spectrum) -> Samples:
        self._sum = np.concatenate([self._sum[HOP:], np.zeros(HOP)])
        self._sum += np.fft.irfft(spectrum) * WINDOW * (2 * HOP / SIZE)
        return self._sum[:HOP].astype(np.float32)
