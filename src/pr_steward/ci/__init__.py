"""Judges failed CI jobs, and reruns them. It knows no pull request."""
