add_library(flowstep_command STATIC command.cpp recorded_case.cpp)
target_link_libraries(flowstep_command PUBLIC Qt6::Test)
target_compile_options(flowstep_command PRIVATE -O0)
target_compile_definitions(flowstep_command
    PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" PRIVATE FLOWSTEP="$<TARGET_FILE:flowstep>")
add_dependencies(flowstep_command flowstep flowstep-window)
flowstep_tests(
    causes
    check
    command_line
    explore
    feeds
    graph_files
    hangs
    input
    large_kernels
    limits
    manual
    notebooks
    python2
    recorded
    recordings
    refusals
    saving
    time
    users_files
    whole_values
    LINK flowstep_command)

# The recorded programs run with seed 0 there, and here with the others.
foreach(seed RANGE 1 5)
    add_test(NAME programs_recorded_seed_${seed} COMMAND tst_programs_recorded)
    set_tests_properties(programs_recorded_seed_${seed} PROPERTIES ENVIRONMENT SEED=${seed})
endforeach()
