"""The "Your scores" tab."""
