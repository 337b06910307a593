"""Fixes: suggestions, proposals and the guards on them. Pure."""
