# samples/control_flow.cpp defines addControlFlowSamples, and so on.
set(samples
    samples/array.cpp
    samples/block_cell.cpp
    samples/control_flow.cpp
    samples/core.cpp
    samples/image.cpp
    samples/input.cpp
    samples/math.cpp
    samples/matrix.cpp
    samples/nn.cpp
    samples/quantization.cpp
    samples/signal.cpp
    samples/sparse.cpp
    samples/string.cpp
    samples/tensor_list.cpp
    samples/update.cpp)
foreach(file ${samples})
    get_filename_component(stem ${file} NAME_WE)
    string(REPLACE "_" ";" words ${stem})
    set(area "")
    foreach(word ${words})
        string(SUBSTRING ${word} 0 1 initial)
        string(SUBSTRING ${word} 1 -1 rest)
        string(TOUPPER ${initial} initial)
        string(APPEND area ${initial}${rest})
    endforeach()
    string(APPEND declarations "void add${area}Samples(Samples& all);\n")
    string(APPEND calls "    add${area}Samples(all);\n")
endforeach()
configure_file(all_samples.cpp.in all_samples.cpp @ONLY)

flowstep_tests(registry LINK flowstep_library flowstep_runtime)
target_sources(tst_ops_registry PRIVATE ${samples} ${CMAKE_CURRENT_BINARY_DIR}/all_samples.cpp
                                        gradient_check.cpp op_sample.cpp trial.cpp)
