"""Pure: from the bytes of a job's log to what it says about the failure."""
