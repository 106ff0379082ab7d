cmake_minimum_required(VERSION 3.25)
project(Flowstep VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Integer tensors wrap round on overflow, as TensorFlow's do.
add_compile_options(-fwrapv)
# Nothing replaces our functions at load time, so they may be inlined though the code is relocatable.
add_compile_options(-fno-semantic-interposition)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-sign-compare)
# It takes any function that is given a temporary and returns a reference for a fault.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-reference>)
include_directories(${PROJECT_SOURCE_DIR})

set(FLOWSTEP_SANITIZERS "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(FLOWSTEP_SANITIZERS)
    add_compile_options(-fsanitize=${FLOWSTEP_SANITIZERS} -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${FLOWSTEP_SANITIZERS})
    # Relocating the sanitizers' tables would take a third of each start of a program.
    string(APPEND CMAKE_EXE_LINKER_FLAGS " -no-pie")
endif()
if(FLOWSTEP_SANITIZERS STREQUAL thread)
    # Told of TSan, protobuf's headers lay out a map otherwise than its library does.
    # The standard library has a switch of its own, which our code reads too.
    add_compile_options(-U__SANITIZE_THREAD__ -D_GLIBCXX_TSAN=1)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${PROJECT_SOURCE_DIR}/scripts/compile)
endif()
find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()

option(FLOWSTEP_UNITY "Compile the files of each folder as one" ON)

# Makes a library of the listed sources. The files of one folder are compiled together, so that they read their
# headers once. So a private name must be unique in its folder, and no other folder can affect that.
function(flowstep_library name)
    add_library(${name} STATIC ${ARGN})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${FLOWSTEP_UNITY} UNITY_BUILD_MODE GROUP)
    foreach(source ${ARGN})
        cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
        cmake_path(GET path PARENT_PATH folder)
        cmake_path(GET folder FILENAME batch)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
    endforeach()
endfunction()

enable_testing()
add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(tests)
