"""Prints how the results in `out` differ from those in a file of expected values."""
import glob
import sys

import numpy as np

expected = np.load(sys.argv[1])
count = sum(name.startswith("arr_") for name in expected)
if count != len(glob.glob("out/*")):
    print("There should be", count, "results.")
for index in range(count):
    got, wanted = np.load("out/%d.npy" % index), expected["arr_%d" % index]
    if (got.dtype, got.shape) != (wanted.dtype, wanted.shape) or not (
            np.allclose(got, wanted, 1e-4, 1e-5) if wanted.dtype.kind in "fc" else np.array_equal(got, wanted)):
        print("Result", index, "is", repr(got), "and not", repr(wanted))
