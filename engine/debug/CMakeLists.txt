flowstep_library(flowstep_debug PUBLIC flowstep_runtime flowstep_recording PRIVATE absl::strings)
target_precompile_headers(flowstep_debug PRIVATE <algorithm> <engine/runtime/runtime.h>
                                                 <engine/graph/graph.h>)
