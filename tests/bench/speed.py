"""Times workloads.py under Flowstep, with and without --record: speed.py [TENSORFLOW_PYTHON...]

Then the trainings again: under Continue in the window, and beside a program that keeps a core busy.
The commands take turns, and each figure is the median of five. A speed-up is over the fastest TensorFlow.
"""
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
RUN = [HERE / "../../build/flowstep", "run"]
WORKLOADS = "run_call small_ops while_loop queue_pipeline build_graph mlp_training conv_training matmul".split()
TRAININGS = ["mlp_training", "conv_training"]
IN_WINDOW = HERE / "../../build/tests/bench/bench_in_window"
ONE_LINE = "import tensorflow.compat.v1 as tf; tf.disable_v2_behavior(); print(tf.Session().run(tf.constant(1)))"


def run(command):
    """The output, the seconds from start to exit, and the peak of memory in MiB."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return output, time.perf_counter() - start, usage.ru_maxrss / 1024


def medians(commands, figures_of):
    rounds = [[figures_of(*run(command)) for command in commands] for _ in range(5)]
    return [[statistics.median(figure) for figure in zip(*runs)] for runs in zip(*rounds)]


def report(name, figures):
    ratios = [f"{min(figures[2:]) / ours:.2f}x" for ours in figures[:2] if figures[2:]]
    print(f"{name:18}", *(f"{figure:11.4g}" for figure in figures), *ratios, flush=True)


def compare(runners, workloads):
    for workload in workloads:
        results = medians([[*runner, HERE / "workloads.py", workload] for runner in runners],
                          lambda output, *_: [float(word) for word in output.split()[-2:]])
        assert all(math.isclose(checksum, results[0][1], rel_tol=2e-2) for _, checksum in results), results
        report(workload, [seconds * 1e3 for seconds, _ in results])


with tempfile.TemporaryDirectory() as folder:
    runners = [RUN, [*RUN, "--record", folder + "/run.flowtrace"], *([python] for python in sys.argv[1:])]
    print("Flowstep, Flowstep recording, then each TensorFlow; in ms")
    compare(runners, WORKLOADS)
    program = Path(folder, "one_line.py")
    program.write_text(ONE_LINE)
    results = medians([[*runner, program] for runner in runners], lambda _, *figures: figures)
    report("one line", [seconds * 1e3 for seconds, _ in results])
    report("one line, MiB", [memory for _, memory in results])
    print("With the window in the place of the recording")
    compare([RUN, [IN_WINDOW], *runners[2:]], TRAININGS)
    print("With one core busy")
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
        try:
            compare(runners, TRAININGS)
        finally:
            rival.kill()
