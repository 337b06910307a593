"""The adapter for GitHub, split by resource."""
