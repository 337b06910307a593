"""Decides which notices are due."""
