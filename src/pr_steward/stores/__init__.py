"""Where a pull request's state is kept."""
