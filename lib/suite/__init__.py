"""Many tasks at once: which got better, which got worse, and overall."""
