"""Runs in the user's own Python, where it replaces the inside of TensorFlow's sessions with requests to Flowstep.

All of it must work under Python 3.7, and import nothing but the standard library, NumPy and that TensorFlow."""
