"""Pure deciders: from a snapshot, evidence, state and settings to decisions."""
