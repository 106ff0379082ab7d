"""The start of the user's Python: python __main__.py SOCKET CONTROL_SOCKET. Python 2 must be able to read this file."""
import os
import sys

OLDEST_PYTHON = (3, 6)
UNUSABLE = 2

if sys.version_info[:2] < OLDEST_PYTHON:
    sys.stderr.write("flowstep: --python needs Python 3.6 or later, and %s is older.\n" % sys.executable)
    sys.exit(UNUSABLE)

# Flowstep's own `tensorflow` lies beside this package, so the folder is on the path for one import only.
sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
writes_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
from flowstep_client import program  # noqa: E402

sys.dont_write_bytecode = writes_bytecode
del sys.path[0]
program.main(int(sys.argv[1]), int(sys.argv[2]))
