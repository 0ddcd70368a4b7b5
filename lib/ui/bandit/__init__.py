"""The "Find the best" tab."""
