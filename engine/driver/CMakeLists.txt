flowstep_library(flowstep_driver PUBLIC flowstep_debug flowstep_formats PRIVATE absl::strings)
