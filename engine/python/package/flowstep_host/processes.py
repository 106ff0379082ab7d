"""Lets a program start child processes that use TensorFlow, by fork or by spawn."""
import os
from typing import Any, Callable

import _flowstep as native


def prepare_forks(seed: int) -> None:
    """Must come before `threading` is imported, whose own work in a child would wait for the parent's threads."""
    fork_count = 0

    def count_fork() -> None:
        nonlocal fork_count
        fork_count += 1
        native.let_others_move()  # The child can go on only from a thread that has the turn.

    def continue_in_child() -> None:
        nonlocal seed
        seed = hash((seed, fork_count))
        native.continue_in_child(seed)

    os.register_at_fork(before=count_fork, after_in_child=continue_in_child)


def note_starts(process_module: Any, note: Callable[[Any], None]) -> None:
    start = process_module.BaseProcess.start

    def start_and_note(process: Any) -> None:
        start(process)
        note(process)

    process_module.BaseProcess.start = start_and_note


def spawn_flowstep(spawn_module: Any, virtualenv: str) -> None:
    """A bare Python would have no `tensorflow`. See app/command_line.cpp for the other end."""
    os.environ["FLOWSTEP_CHILD_VENV"] = virtualenv and os.path.abspath(virtualenv)
    spawn_module.set_executable(native.own_executable())
