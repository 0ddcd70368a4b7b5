"""One small reader for each format that is more than rows of cells."""
