flowstep_library(flowstep_graph PUBLIC flowstep_tensor PRIVATE absl::strings)
