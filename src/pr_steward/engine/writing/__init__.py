"""Writing pull requests: each job drafts a change, and `confirming` stands between the draft and the write."""
