flowstep_library(flowstep_runtime PUBLIC flowstep_graph flowstep_protocol)
# The executor's few files call each other at every op, so they are compiled as one.
set_target_properties(flowstep_runtime PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
