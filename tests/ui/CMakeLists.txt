add_library(flowstep_window_driver STATIC window_driver.cpp)
target_link_libraries(flowstep_window_driver PUBLIC flowstep_ui Qt6::Test)
target_compile_options(flowstep_window_driver PRIVATE -O0)
target_compile_definitions(flowstep_window_driver PUBLIC WORKER="$<TARGET_FILE:flowstep>"
                           PROGRAMS="${PROJECT_SOURCE_DIR}/tests/programs" SOURCES="${PROJECT_SOURCE_DIR}")
add_dependencies(flowstep_window_driver flowstep flowstep-window flowstep-wordings)

set(window_tests
    branching
    building
    by_hand
    code_editor
    cursor
    datasets
    editing
    examples
    exploring
    findings
    help
    homework
    language
    layers
    layout
    lessons
    lines
    mishaps
    models
    monkey
    presenting
    screens
    site
    sketch
    training
    travel
    updates
    users_files
    values
    waits)
flowstep_tests(controls ${window_tests} LINK flowstep_window_driver)
target_precompile_headers(tst_ui_controls PRIVATE <tests/ui/window_driver.h>)
foreach(name ${window_tests})
    target_precompile_headers(tst_ui_${name} REUSE_FROM tst_ui_controls)
endforeach()
target_sources(tst_ui_monkey PRIVATE monkey.cpp random_user.cpp)
target_sources(tst_ui_site PRIVATE browser.cpp)
target_sources(tst_ui_screens PRIVATE cut_text.cpp)
set_property(TEST ui_screens PROPERTY ENVIRONMENT QT_QPA_PLATFORM=offscreen:configfile=${CMAKE_CURRENT_SOURCE_DIR}/projector.json)
target_compile_definitions(tst_ui_language PRIVATE PYTHON="${Python_EXECUTABLE}" LUPDATE="$<TARGET_FILE:Qt6::lupdate>")
set_property(TEST ui_site PROPERTY SKIP_REGULAR_EXPRESSION "There is no Chromium")
# Freed memory is overwritten, so that a use of it fails at once, even inside Qt.
set_property(TEST ui_monkey APPEND PROPERTY ENVIRONMENT MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0)

# scripts/take-screenshots builds it.
add_executable(screenshots EXCLUDE_FROM_ALL browser.cpp screenshots.cpp)
target_compile_options(screenshots PRIVATE -O0)
target_link_libraries(screenshots PRIVATE flowstep_window_driver)
