find_library(XXHASH xxhash REQUIRED)

flowstep_library(flowstep_values
    parcel.cpp
    recipe_runner.cpp
    recorded_graph.cpp
    stored_attrs.cpp
    value_index.cpp
    value_keeper.cpp
    value_reader.cpp
    value_writer.cpp)
target_link_libraries(flowstep_values PUBLIC flowstep_runtime flowstep_recording PRIVATE ${XXHASH})
