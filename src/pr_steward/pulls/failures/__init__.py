"""Decides what to do about failed checks: users' rules, triage and reruns."""
