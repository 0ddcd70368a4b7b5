"""The "How many runs?" tab."""
