"""Settings of the server process that suit a small host shared by many visitors."""

import ctypes
import gc
import platform
from functools import cache

import pyarrow as pa

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # from glibc's malloc.h


@cache
def tune() -> None:
    # Streamlit collects all garbage after every run. Walking the imported libraries too takes 0.1 s.
    gc.freeze()
    # Each run has its own thread. By default each thread gets its own heap, which keeps what it frees.
    pa.set_memory_pool(pa.system_memory_pool())
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 2**20)
