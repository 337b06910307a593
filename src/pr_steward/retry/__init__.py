"""The step that runs inside a test job, and retries or excuses its known failures."""
