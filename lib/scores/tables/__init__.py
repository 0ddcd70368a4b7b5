"""From text to a table: separators, header, numbers and totals. Nothing here decides what a column means."""
