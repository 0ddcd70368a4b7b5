"""How much memory a value keeps alive."""

import gc
import sys
from collections.abc import Iterable
from types import FunctionType, ModuleType

import altair as alt
import numpy as np
import pandas as pd
import pyarrow as pa


def weight(value: object) -> int:
    """In bytes. An array that several parts share, or view, counts once, and a chart's layers not at all."""
    seen: dict[int, object] = {}  # holds each part, so that its id is not used again
    waiting, total = [value], 0
    while waiting:
        part = waiting.pop()
        if id(part) not in seen and not isinstance(part, type | ModuleType | alt.Chart):
            seen[id(part)] = part
            total += _own_bytes(part)
            waiting += _held_by(part)
    return total


def _own_bytes(part: object) -> int:
    if isinstance(part, pa.Buffer):
        return int(part.size)
    if isinstance(part, pa.Array | pa.ChunkedArray):
        return int(part.get_total_buffer_size())
    if isinstance(part, np.ndarray) and part.dtype == object and part.size:  # too many to visit, and alike
        return sys.getsizeof(part) + part.size * sys.getsizeof(part.flat[-1])
    if isinstance(part, pd.Index):
        return part.memory_usage() - part.nbytes  # its hash table
    if isinstance(part, np.ndarray | bytes | bytearray | str | list | tuple | dict):
        return sys.getsizeof(part)
    return type(part).__basicsize__  # pandas would report its arrays a second time


def _held_by(part: object) -> Iterable[object]:
    if isinstance(part, np.ndarray):
        return [part.base]
    if isinstance(part, FunctionType):
        return part.__closure__ or ()  # its globals belong to everyone
    return gc.get_referents(part)
