"""Decides when a fix round starts, and verifies what it proposes."""
