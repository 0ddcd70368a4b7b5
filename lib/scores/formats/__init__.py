"""One small reader for each format. All of them end in sheets of text cells."""
