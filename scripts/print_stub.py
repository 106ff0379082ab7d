"""Prints `_flowstep.pyi`, the types of the native module. Run it with `flowstep run`."""
import _flowstep as native

print(native.stub(), end="")
