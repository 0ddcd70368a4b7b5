"""The "Slot machines" tab."""
