"""Flowstep's side of `--python`. The program runs in the user's own Python, with `flowstep_client`.

Each of its threads has a thread here, which carries out its requests through the built-in package. So the engine sees
a program like any other."""
