"""GitHub Actions: runs, jobs, logs and artifacts."""
