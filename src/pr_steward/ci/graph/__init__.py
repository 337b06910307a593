"""The job graph: which job needs which, and what each does. No API tells that, so it is read from workflow files."""
