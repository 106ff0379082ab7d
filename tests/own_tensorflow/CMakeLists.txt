flowstep_tests(commands LINK flowstep_command)
flowstep_tests(window LINK flowstep_window_driver)
target_compile_definitions(tst_own_tensorflow_commands PRIVATE PYTHON="${Python_EXECUTABLE}")
foreach(name commands window)
    target_compile_definitions(tst_own_tensorflow_${name}
        PRIVATE INSTALLED_TENSORFLOW="${PROJECT_SOURCE_DIR}/build/tensorflow")
    set_tests_properties(own_tensorflow_${name} PROPERTIES SKIP_REGULAR_EXPRESSION "There is no TensorFlow")
endforeach()
