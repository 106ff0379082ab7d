find_package(Qt6 REQUIRED COMPONENTS Test Widgets Svg)

# Makes one Qt Test program of each tst_*.cpp in the calling folder, linked with the arguments.
function(flowstep_tests)
    get_filename_component(area ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB sources CONFIGURE_DEPENDS tst_*.cpp)
    foreach(source ${sources})
        get_filename_component(stem ${source} NAME_WE)
        string(REPLACE "tst_" "${area}_" name ${stem})
        add_executable(tst_${name} ${source})
        set_target_properties(tst_${name} PROPERTIES AUTOMOC ON AUTOMOC_COMPILER_PREDEFINES OFF)
        # Test code gains nothing from the optimiser, and compiles in half the time without it.
        target_compile_options(tst_${name} PRIVATE -O0)
        target_link_libraries(tst_${name} PRIVATE Qt6::Test ${ARGN})
        add_test(NAME ${name} COMMAND tst_${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT QT_QPA_PLATFORM=offscreen)
    endforeach()
endfunction()

file(GLOB areas CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area ${areas})
    get_filename_component(folder ${area} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
