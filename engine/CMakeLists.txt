find_package(absl REQUIRED)
find_package(fmt REQUIRED)

add_subdirectory(tensor)
add_subdirectory(protocol)
