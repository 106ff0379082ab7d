find_package(absl REQUIRED)
find_package(fmt REQUIRED)

add_subdirectory(tensor)
add_subdirectory(protocol)
add_subdirectory(graph)
add_subdirectory(ops)
add_subdirectory(library)
add_subdirectory(runtime)
