flowstep_library(flowstep_sketch
    assembly.cpp
    block_problems.cpp
    compounds.cpp
    edits.cpp
    from_graph.cpp
    kinds.cpp
    ordering.cpp
    setting_text.cpp
    sketch.cpp
    sketch_file.cpp
    sketch_proto.cpp
    python/calls.cpp
    python/graph_writer.cpp
    python/listing.cpp
    python/literals.cpp
    python/program.cpp
    python/scopes.cpp)
target_link_libraries(flowstep_sketch PUBLIC flowstep_library flowstep_protocol PRIVATE flowstep_messages absl::strings)
# It works on one edit or one export at a time.
target_compile_options(flowstep_sketch PRIVATE $<$<CONFIG:Release>:-O1>)
