"""From a log's bytes to the lines and the script of its first failing step."""
