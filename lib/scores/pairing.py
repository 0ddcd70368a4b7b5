"""Lining up runs that belong together: by a shared id such as the seed, or else by position."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from ..checks import Flags, Floats, InputError
from .grid import Cells


@dataclass(frozen=True)
class Places:
    """Where an option's scores came from."""

    usable: Flags  # which of its cells held one
    ids: Cells | None


def line_up(options: Mapping[str, Floats], places: Mapping[str, Places]) -> dict[str, Floats]:
    """Only the runs that every option has, in the first option's order."""
    keys = _by_id(places) or {name: pd.Index(np.flatnonzero(place.usable)) for name, place in places.items()}
    shared = _shared(keys)
    if shared.empty:
        raise InputError("No row has a score for every option, so the runs cannot be paired.")
    return {name: scores[keys[name].get_indexer(shared)] for name, scores in options.items()}


def _by_id(places: Mapping[str, Places]) -> "dict[str, pd.Index[Any]] | None":
    """None unless the ids are unique within each option and some are common to all."""
    keys = {n: pd.Index(p.ids.filter(p.usable).to_pandas()) for n, p in places.items() if p.ids is not None}
    usable = len(keys) == len(places) and all(index.is_unique for index in keys.values())
    return keys if usable and not _shared(keys).empty else None


def _shared(keys: "Mapping[str, pd.Index[Any]]") -> "pd.Index[Any]":
    return reduce(lambda shared, index: shared[shared.isin(index)], keys.values())
