"""A stateful stand-in for GitHub at the HTTP layer, for the demo and the tests."""
