"""Run under TensorFlow 1.14, this prints functions.txt. Its input is the names, as docs/testing.md tells."""
import importlib
import sys

import tensorflow as tf

from signature_text import signatures_of


def find(path):
    symbol = tf
    parts = path.split(".")
    for count, part in enumerate(parts, 1):
        if hasattr(symbol, part):
            symbol = getattr(symbol, part)
        else:
            symbol = importlib.import_module(".".join(["tensorflow"] + parts[:count]))
    return symbol


for path in sys.stdin.read().split():
    try:
        signatures = list(signatures_of(path, find(path)))
    except ImportError:
        signatures = []
    if path not in dict(signatures):
        print(path)
    for name, words in signatures:
        print("{}({})".format(name, ", ".join(words)))
