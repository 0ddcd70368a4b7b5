"""Cells such as "2.7 ± 0.6", which hold a mean and its spread."""

import re

import pyarrow.compute as pc

from .grid import Cells

_FIGURE = r"[-+−]?[$€£]?[0-9.][0-9.,]*(?:[eE][-+]?[0-9]+)?"
_UNIT = r"[%a-zA-Zµμ/°]{0,12}"
_MEAN_AND_SPREAD = (  # read by both Python and Arrow
    rf"^\$?(?P<mean>{_FIGURE}) ?(?P<mean_unit>{_UNIT}) *\(? ?(?:±|\+/?-|\$?\\pm\$?) *"
    rf"(?P<sd>{_FIGURE}) ?(?P<sd_unit>{_UNIT})\)?\$?$"
)
MEAN_AND_SPREAD = re.compile(rf"(?=.{{0,80}}$){_MEAN_AND_SPREAD}")  # a long text is passed over at once


def means_and_spreads(cells: Cells) -> tuple[Cells, Cells]:
    """A unit written once holds for both. Any other cell stays among the means, with an empty spread."""
    parts = pc.extract_regex(cells, _MEAN_AND_SPREAD)

    def figure(own: str, other: str) -> Cells:
        unit = pc.struct_field(parts, f"{own}_unit")
        unit = pc.if_else(pc.equal(unit, ""), pc.struct_field(parts, f"{other}_unit"), unit)
        return pc.binary_join_element_wise(pc.struct_field(parts, own), unit, "")

    return pc.coalesce(figure("mean", "sd"), cells), figure("sd", "mean").fill_null("")
