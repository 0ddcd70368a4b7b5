"""The page: the only part of lib that imports Streamlit."""
