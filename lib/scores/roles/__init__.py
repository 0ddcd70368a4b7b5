"""What each column of a table is, or the question that would settle it."""
