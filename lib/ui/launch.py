"""The `enough-runs` command."""

import sys
from pathlib import Path

from streamlit.web.cli import main as streamlit


def main() -> None:
    """`streamlit run` on the installed page, which finds its theme in the folder beside it."""
    page = Path(__file__).parents[2] / "streamlit_app.py"
    streamlit(["run", str(page), *sys.argv[1:]], prog_name="streamlit")
