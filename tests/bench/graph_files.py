"""Times the window on graph files: python3 graph_files.py [--explore] [--tensorflow PYTHON] FILE...

It needs a display, and `ninja -C build bench_graph_view`. Opening is timed from the start of the process
to the first painted view, as the median of five. --explore also unfolds scopes, pans and zooms.
"""
import argparse
import statistics
import subprocess
import time
from pathlib import Path

BENCH = Path(__file__).resolve().parents[2] / "build/tests/bench/bench_graph_view"
IMPORT = """
import gzip, sys, time, tensorflow as tf
start = time.perf_counter()
data = open(sys.argv[1], "rb").read()
tf.train.import_meta_graph(tf.MetaGraphDef.FromString(gzip.decompress(data) if data[0] == 31 else data))
print(time.perf_counter() - start)
"""


def run_window(path, *flags):
    start = time.perf_counter()
    with subprocess.Popen([BENCH, path, *flags], stdout=subprocess.PIPE, text=True) as window:
        assert window.stdout.readline() == "first_view\n"
        return time.perf_counter() - start, window.stdout.read().splitlines()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--explore", action="store_true")
    parser.add_argument("--tensorflow", help="the Python of TensorFlow 1.14, to time import_meta_graph with")
    parser.add_argument("files", nargs="+")
    options = parser.parse_args()
    for path in options.files:
        runs = [run_window(path, "--explore")] if options.explore else [run_window(path) for _ in range(5)]
        seconds = statistics.median(run[0] for run in runs)
        figures = [f"first_view_s {seconds:.2f}", *runs[0][1]]
        if options.tensorflow:
            command = [options.tensorflow, "-c", IMPORT, path]
            times = [float(subprocess.check_output(command, stderr=subprocess.DEVNULL)) for _ in range(3)]
            peer = statistics.median(times)
            figures.append(f"tensorflow_s {peer:.2f}, share {seconds / peer:.2f}")
        print(path + ": " + ", ".join(figures), flush=True)


if __name__ == "__main__":
    main()
