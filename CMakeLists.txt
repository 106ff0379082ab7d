cmake_minimum_required(VERSION 3.25)
project(Flowstep VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Integer tensors wrap round on overflow, as TensorFlow's do.
add_compile_options(-fwrapv)
# Nothing replaces our functions at load time, so they may be inlined though the code is relocatable.
add_compile_options(-fno-semantic-interposition)
# GCC 12 takes the spare room in every inlined vector for an uninitialised read.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-sign-compare
                    -Wno-uninitialized -Wno-maybe-uninitialized)
include_directories(${PROJECT_SOURCE_DIR})

set(FLOWSTEP_SANITIZERS "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(FLOWSTEP_SANITIZERS)
    add_compile_options(-fsanitize=${FLOWSTEP_SANITIZERS} -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${FLOWSTEP_SANITIZERS})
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

# Several files to a compiler run read their headers once. So names must be unique in a library.
option(FLOWSTEP_UNITY "Compile the files of a library in batches" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 8)

# Makes a library of the sources in and below the calling folder.
function(flowstep_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES UNITY_BUILD ${FLOWSTEP_UNITY})
endfunction()

enable_testing()
add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(tests)
