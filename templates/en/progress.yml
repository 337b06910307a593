# A long sweep.

sweep.listing: Listing the pull requests
sweep.progress: Looked at {{ done }} of {{ total }} pull requests
