"""PR Steward looks after a pull request from the idea to the merge, with no server."""

__version__ = "0.3.0"
