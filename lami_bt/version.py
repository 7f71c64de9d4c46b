"""The release number, read by setup.py and written into every record."""

VERSION = "0.1.0"
