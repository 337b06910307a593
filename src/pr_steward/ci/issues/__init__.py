"""Our issues about broken branches and flaky tests: how they are found, and what a round on one is given."""
