"""The default branch and nightly runs: their reruns, and one issue for each break."""
