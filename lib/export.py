"""Tables as CSV files that are safe to open in a spreadsheet."""

import pandas as pd

FORMULA_START = r"^(?=\s*[=+\-@＝＋－＠])"


def to_csv(table: pd.DataFrame) -> bytes:
    """Text that would run as a formula gets a leading apostrophe. The BOM tells Excel it is UTF-8."""
    safe = table.replace(FORMULA_START, "'", regex=True)
    safe.columns = table.columns.str.replace(FORMULA_START, "'", regex=True)
    return safe.to_csv(index=False).encode("utf-8-sig")
