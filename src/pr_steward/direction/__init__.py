"""Is an issue worth a pull request? Pure."""
