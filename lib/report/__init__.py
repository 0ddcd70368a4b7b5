"""Runs and settings in, a report out: the whole of "Your scores" without the page."""
