"""`demo`: stories of pull requests, told by deciding saved rounds again."""
