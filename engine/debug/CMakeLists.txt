flowstep_library(flowstep_debug PUBLIC flowstep_runtime flowstep_recording PRIVATE absl::strings)
target_precompile_headers(flowstep_debug PRIVATE <algorithm> ${PROJECT_SOURCE_DIR}/engine/runtime/runtime.h
                                                 ${PROJECT_SOURCE_DIR}/engine/graph/graph.h)
