"""From columns with roles to one table of runs."""
