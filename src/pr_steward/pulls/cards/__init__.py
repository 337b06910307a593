"""Finds a pull request's cards, and decides what happens to them when it is merged or closed."""
