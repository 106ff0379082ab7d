"""Finds the cause of an exception that the program has not caught.

What only Python can tell is read from the frames of the traceback, so it costs nothing until then. The engine's
checks explain the rest."""
import re

import _flowstep as native
from flowstep_host.explaining import cells, fetches, gradients, restores, scopes
from flowstep_host.explaining.failure import Failure
from tensorflow._api.errors import OpError
from tensorflow._api.tensors import Operation

EXPLAINERS = restores.explain, fetches.explain_result, gradients.explain, fetches.explain, scopes.explain, cells.explain
ABOUT_NUMBERS = re.compile(r"nan\b|\binf\b|isinf|finite|infinity|diverg", re.IGNORECASE)


def explain(error: BaseException) -> int:
    """Adds a finding and gives its place, or else NO_ID."""
    failure = Failure(error)
    for explainer in EXPLAINERS:
        if (finding := explainer(failure)) is not None:
            return finding
    op, message = (error.op, error.message) if isinstance(error, OpError) else (None, str(error))
    return native.explain_failure(native.UncaughtFailure(
        op=op if isinstance(op, Operation) else None, message=str(message).encode(errors="backslashreplace"),
        is_about_numbers=ABOUT_NUMBERS.search(f"{message} {failure.statement_text()}") is not None))
