"""The arms on random tables: success, safety and planning time. See `__main__`."""
