flowstep_tests(catalogue LINK flowstep_protocol)
target_compile_definitions(tst_catalogue_catalogue PRIVATE SOURCES="${PROJECT_SOURCE_DIR}")
