"""Temporal-difference learning on an NVIDIA GPU. It needs the `cuda` extra."""

import time

import numpy as np
from numba import cuda

from ...engine.errors import InputError
from ...engine.jit import Array, Record
from .crews import new_players
from .td import SCRATCH, TALLY, Lesson, Shared, learn_stretch

_BLOCKS, _THREADS_PER_BLOCK = 512, 64
_STRETCHES_PER_LAUNCH = 8


def _learn(
    players: Array,
    tallies: Array,
    weights: Array,
    errors: Array,
    starts: Array,
    lesson: Lesson,
    tables: Array,
) -> None:
    thread = cuda.grid(1)
    shared, indices = Shared(weights, errors, starts), cuda.local.array(SCRATCH, np.uint32)
    for _ in range(_STRETCHES_PER_LAUNCH):
        learn_stretch(players[thread], tallies[thread], shared, lesson, tables[0], indices)


class GpuCrew:
    def __init__(self, shared: Shared, lesson: Lesson, tables: Record, seed: int) -> None:
        if not cuda.is_available():
            raise InputError("device=cuda needs an NVIDIA GPU and `pip install '.[cuda]'`")
        self._shared, self.lesson = shared, lesson
        self._on_gpu = Shared(*map(cuda.to_device, shared))
        self._tables = cuda.to_device(np.array([tables]))
        self._players = cuda.to_device(new_players(_BLOCKS * _THREADS_PER_BLOCK, seed))
        self._launch = cuda.jit(_learn)[_BLOCKS, _THREADS_PER_BLOCK]

    def warm_up(self) -> None:
        self.learn(0)

    def learn(self, seconds: float) -> Array:
        deadline = time.monotonic() + seconds
        tallies = cuda.to_device(np.zeros(len(self._players), TALLY))
        while True:
            self._launch(self._players, tallies, *self._on_gpu, self.lesson, self._tables)
            cuda.synchronize()
            if time.monotonic() >= deadline:
                return np.asarray(tallies.copy_to_host())

    def hand_back(self) -> None:
        for on_gpu, array in zip(self._on_gpu, self._shared, strict=True):
            on_gpu.copy_to_host(array)  # type: ignore[attr-defined]
