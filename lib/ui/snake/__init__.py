"""The "Snake" tab."""
