"""Decisions as text: wording, escaping and size limits."""
