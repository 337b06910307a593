"""Records of tracked pull requests, and their anomalies. Pure."""
