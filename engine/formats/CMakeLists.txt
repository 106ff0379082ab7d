find_package(nlohmann_json REQUIRED)
# Since version 22, only protobuf's own package knows the libraries that it needs. Debian's 21 has none.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
    find_package(Protobuf REQUIRED)
endif()
find_library(ISAL isal REQUIRED)
find_library(LEVELDB leveldb REQUIRED)
find_library(RE2 re2 REQUIRED)

set(schemas
    checkpoint.proto
    event.proto
    example.proto
    graph.proto
    meta_graph.proto
    run_metadata.proto
    sketch.proto
    tensor.proto)
list(TRANSFORM schemas PREPEND engine/formats/proto/)
list(TRANSFORM schemas PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE schemaPaths)
list(TRANSFORM schemas PREPEND ${PROJECT_BINARY_DIR}/generated/ OUTPUT_VARIABLE stems)
list(TRANSFORM stems REPLACE "\\.proto$" ".pb.cc" OUTPUT_VARIABLE generatedSources)
list(TRANSFORM stems REPLACE "\\.proto$" ".pb.h" OUTPUT_VARIABLE generatedHeaders)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
add_custom_command(
    OUTPUT ${generatedSources} ${generatedHeaders}
    COMMAND protobuf::protoc --cpp_out=${PROJECT_BINARY_DIR}/generated ${schemas}
    DEPENDS ${schemaPaths}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_library(flowstep_messages STATIC ${generatedSources})
target_include_directories(flowstep_messages SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(flowstep_messages PUBLIC protobuf::libprotobuf)

flowstep_library(flowstep_formats
    attr_proto.cpp
    checkpoint.cpp
    checkpoint_reader.cpp
    checkpoint_state.cpp
    checkpoint_v1.cpp
    checksum.cpp
    control_lowering.cpp
    dataset_forms.cpp
    csv.cpp
    events_writer.cpp
    example.cpp
    file_streams.cpp
    files.cpp
    function_calls.cpp
    function_export.cpp
    graph_diff.cpp
    graph_events.cpp
    graph_export.cpp
    graph_facts.cpp
    graph_file.cpp
    graph_import.cpp
    graph_loader.cpp
    graph_location.cpp
    graph_repair.cpp
    graph_transforms.cpp
    image_feed.cpp
    import_checks.cpp
    lesson_cells.cpp
    literal.cpp
    messages.cpp
    meta_graph.cpp
    node_index.cpp
    npy.cpp
    op_list.cpp
    output_guard.cpp
    records.cpp
    saved_model.cpp
    sorted_table.cpp
    staging_areas.cpp
    substitutes.cpp
    summaries.cpp
    table.cpp
    tensor_proto.cpp
    tensor_slice.cpp
    written_value.cpp)
target_link_libraries(flowstep_formats
    PUBLIC flowstep_graph flowstep_platform
    PRIVATE flowstep_messages absl::strings nlohmann_json::nlohmann_json ${ISAL} ${LEVELDB} ${RE2})
# LevelDB may have been built with no RTTI, which a subclass of its classes would then ask for in vain.
set_source_files_properties(sorted_table.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti)
