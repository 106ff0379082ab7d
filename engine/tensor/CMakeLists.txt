flowstep_library(flowstep_tensor PUBLIC absl::inlined_vector fmt::fmt PRIVATE absl::strings)
