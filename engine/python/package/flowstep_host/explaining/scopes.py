"""Errors of `get_variable`: reuse that is still on, and a model that is built again."""
from typing import Optional

import _flowstep as native
from flowstep_host.explaining.failure import Failure, report, say
from tensorflow._api import slots, variable_scopes, variable_store, variables


def explain(failure: Failure) -> Optional[int]:
    finding, getting = failure.locals_of(variable_store.find_or_create), failure.locals_of(variable_scopes.get_variable)
    if finding is None or getting is None or not isinstance(failure.error, ValueError):
        return None
    name, message = finding["name"], str(failure.error)
    if message.startswith(f"Variable {name} does not exist") and getting["scope"]._reuse_start is not None:
        line, is_for_block = getting["scope"]._reuse_start
        # Within a block that asks for reuse, only an optimizer's own variables are surely meant to be new.
        if line.line and (not is_for_block or failure.locals_of(slots._create) is not None):
            return report("reuse_left_on", say("check.reuse_left_on", name.rstrip("/"), native.place_of(failure.line)),
                          say("fix.reuse_left_on"), line, [each.op for each in variables.global_variables()[-1:]])
    elif message.startswith(f"Variable {name} already exists (it was made on line {failure.line.line})"):
        return report("model_built_twice", say("check.model_built_twice.exists", name),
                      say("fix.model_built_twice.exists"), failure.line,
                      [each.op for each in variables.global_variables() if each.op.name == name])
    return None
