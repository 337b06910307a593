"""Decides what to report about checks that are running, required or missing."""
