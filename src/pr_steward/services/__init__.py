"""The other outsides: chat channels, trackers and git."""
