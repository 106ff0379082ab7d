"""Runs the code of a Python 2 program with Python 2's meaning. Libraries see none of it."""
