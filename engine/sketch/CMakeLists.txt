flowstep_library(flowstep_sketch PUBLIC flowstep_library flowstep_protocol PRIVATE flowstep_messages absl::strings)
# It works on one edit or one export at a time.
target_compile_options(flowstep_sketch PRIVATE $<$<CONFIG:Release>:-O1>)
