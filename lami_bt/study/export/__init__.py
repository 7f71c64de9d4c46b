"""Records as tables, an ELAN file and a report."""
