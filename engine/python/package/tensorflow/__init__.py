"""Flowstep's stand-in for TensorFlow 1.14. It adapts arguments, and the engine does the rest."""
import sys

from tensorflow._api import namespaces

namespaces.populate(sys.modules[__name__])
