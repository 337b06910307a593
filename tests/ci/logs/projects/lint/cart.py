import os


def total() -> int:
    return "30"


def tax() -> int:
    return "1"
