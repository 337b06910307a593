"""Whether, when and how a job is rerun: its budget, what a rerun would repeat, and outages."""
