find_package(nlohmann_json REQUIRED)
find_package(Protobuf REQUIRED)
find_library(ISAL isal REQUIRED)
find_library(LEVELDB leveldb REQUIRED)
find_library(RE2 re2 REQUIRED)

file(GLOB schemas CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} proto/*.proto)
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
    PUBLIC flowstep_graph
    PRIVATE flowstep_messages absl::strings nlohmann_json::nlohmann_json ${ISAL} ${LEVELDB} ${RE2})
target_precompile_headers(
    flowstep_formats PRIVATE <absl/container/inlined_vector.h> <fmt/core.h> <algorithm> <functional>
    <map> <memory> <optional> <span> <unordered_map> <variant> <google/protobuf/message.h>)
