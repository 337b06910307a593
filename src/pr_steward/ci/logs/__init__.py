"""Pure functions that find the cause of a failure in a job's log."""
