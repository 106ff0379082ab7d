flowstep_library(flowstep_graph
    attr.cpp
    builder.cpp
    builder_guards.cpp
    constant_value.cpp
    graph.cpp
    kernel_context.cpp
    listing_order.cpp
    node.cpp
    node_typing.cpp
    op_registry.cpp
    operand.cpp
    repeated_constant.cpp
    session_services.cpp
    shape_context.cpp
    signature.cpp
    variable_cell.cpp)
target_link_libraries(flowstep_graph PUBLIC flowstep_tensor PRIVATE absl::strings)
