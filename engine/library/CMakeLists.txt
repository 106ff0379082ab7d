flowstep_library(flowstep_library PUBLIC flowstep_ops PRIVATE absl::strings)
