"""The table of settings, and reading them from flags, the environment and the settings file."""
