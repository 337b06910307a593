"""Titles, bodies and the Issues block. Pure."""
