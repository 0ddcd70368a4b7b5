"""Settings of the server process that suit a small host shared by many visitors."""

import ctypes
import gc
import platform
import sys
import time
from threading import Lock, Thread

import pyarrow as pa

from . import arrivals
from .memory import ROOM

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # from glibc's malloc.h
GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
SWEEP_SECONDS = 5
SWITCH_SECONDS = 0.001
_FIRST_CALL = Lock()


def tune() -> None:
    if not _FIRST_CALL.acquire(blocking=False):
        return
    # Streamlit collects all garbage after every run. Walking the imported libraries too takes 0.1 s.
    gc.freeze()
    # Each run has its own thread. By default each thread gets its own heap, which keeps what it frees.
    pa.set_memory_pool(pa.system_memory_pool())
    if GLIBC:
        GLIBC.mallopt(M_ARENA_MAX, 1)
        GLIBC.mallopt(M_MMAP_THRESHOLD, 2**20)
    # While one run computes in Python, the others wait this long after each of their array operations.
    sys.setswitchinterval(SWITCH_SECONDS)
    arrivals.intercept()
    Thread(target=_keep_sweeping, name="sweeper", daemon=True).start()


def _keep_sweeping() -> None:
    """Streamlit forgets a departed visitor only when another one comes or goes."""
    while True:
        time.sleep(SWEEP_SECONDS)
        if ROOM.sweep():
            gc.collect()
            if GLIBC:
                GLIBC.malloc_trim(0)
        arrivals.forget_the_departed()
