find_package(Qt6 REQUIRED COMPONENTS Widgets Svg LinguistTools)

flowstep_library(flowstep_ui
    breakpoints/breakpoint_actions.cpp
    breakpoints/breakpoint_list.cpp
    breakpoints/breakpoint_memory.cpp
    builder/auto_layout.cpp
    builder/block_form.cpp
    builder/block_words.cpp
    builder/builder_actions.cpp
    builder/builder_pane.cpp
    builder/cable_route.cpp
    builder/canvas.cpp
    builder/canvas_layout.cpp
    builder/canvas_painter.cpp
    builder/graph_copier.cpp
    builder/palette.cpp
    builder/sketch_controls.cpp
    docks/default_layout.cpp
    docks/docks.cpp
    docks/pane_table.cpp
    documents/crash_recovery.cpp
    documents/disk_watcher.cpp
    documents/document.cpp
    documents/document_manager.cpp
    documents/listing.cpp
    documents/program_text.cpp
    documents/sketch_document.cpp
    explore/banner.cpp
    explore/breadcrumbs.cpp
    explore/changes_pane.cpp
    explore/graph_actions.cpp
    explore/graph_comparer.cpp
    explore/graph_pane.cpp
    explore/graph_questions.cpp
    explore/search_box.cpp
    explore/view_settings.cpp
    export/dot_text.cpp
    export/handout.cpp
    export/handout_lesson.cpp
    export/handout_picture.cpp
    export/headless_export.cpp
    export/headless_run.cpp
    export/page_exporter.cpp
    export/site.cpp
    export/view_export.cpp
    files/file_prompt.cpp
    files/whole_file.cpp
    findings/finding_view.cpp
    findings/findings_pane.cpp
    findings/outcomes_pane.cpp
    findings/schedule_search.cpp
    grading/grader.cpp
    grading/lesson_check.cpp
    graph/box_face.cpp
    graph/box_item.cpp
    graph/camera_view.cpp
    graph/colour_key.cpp
    graph/drawing_builder.cpp
    graph/following.cpp
    graph/graph_scene.cpp
    graph/graph_tips.cpp
    graph/graph_view.cpp
    graph/highlight_overlay.cpp
    graph/initial_view.cpp
    graph/layer_levels.cpp
    graph/legend.cpp
    graph/link_item.cpp
    graph/minimap.cpp
    graph/run_overlay.cpp
    graph/step_animation.cpp
    help/command_palette.cpp
    help/help_window.cpp
    help/manual.cpp
    help/menu_commands.cpp
    help/tour.cpp
    inspector/inspector.cpp
    layout/box_labels.cpp
    layout/column_wrap.cpp
    layout/crowding.cpp
    layout/dot.cpp
    layout/drag_offsets.cpp
    layout/hierarchy.cpp
    layout/layer_grouping.cpp
    layout/layout.cpp
    layout/layout_runner.cpp
    layout/link_plan.cpp
    layout/machinery.cpp
    layout/outline.cpp
    layout/siblings.cpp
    layout/stages.cpp
    lessons/challenge.cpp
    lessons/claims.cpp
    lessons/lesson.cpp
    lessons/lesson_guide.cpp
    lessons/lesson_listing.cpp
    lessons/lesson_pane.cpp
    lessons/lesson_progress.cpp
    lessons/page_document.cpp
    lessons/page_steps.cpp
    output/console_pane.cpp
    output/figure_pane.cpp
    output/python_prompt.cpp
    presenter/bookmark_actions.cpp
    presenter/presenter.cpp
    presenter/rehearsal.cpp
    profile/profile_pane.cpp
    program/brackets.cpp
    program/code_editor.cpp
    program/code_layout.cpp
    program/code_view.cpp
    program/completion.cpp
    program/edit_actions.cpp
    program/edit_bar.cpp
    program/edit_marks.cpp
    program/editor_keys.cpp
    program/file_tabs.cpp
    program/find_bar.cpp
    program/gutter.cpp
    program/hidden_lines.cpp
    program/indentation.cpp
    program/line_map.cpp
    program/line_painter.cpp
    program/name_tips.cpp
    program/program_pane.cpp
    program/python_highlighter.cpp
    program/python_lexer.cpp
    program/source_document.cpp
    program/source_marks.cpp
    program/stack_pane.cpp
    run/branch_actions.cpp
    run/file_consent.cpp
    run/image_feed_dialog.cpp
    run/intervention_actions.cpp
    run/run_log.cpp
    run/run_pane.cpp
    run/setup_form.cpp
    scopes/scope_tree.cpp
    source/command_process.cpp
    source/cursor.cpp
    source/environments.cpp
    source/launch.cpp
    source/live_run.cpp
    source/recording_saver.cpp
    source/run_source.cpp
    source/saved_run.cpp
    source/spool.cpp
    source/value_fetcher.cpp
    source/worker_process.cpp
    state/queue_rows.cpp
    state/row_list.cpp
    state/state_pane.cpp
    state/thread_rows.cpp
    state/thread_stage.cpp
    state/variable_rows.cpp
    story/notice_pane.cpp
    story/remedy_bar.cpp
    story/sentence_bar.cpp
    summary/summary_pane.cpp
    tensor/tensor_export.cpp
    tensor/tensor_layout.cpp
    tensor/tensor_pane.cpp
    tensor/tensor_picture.cpp
    tensor/tensor_slice.cpp
    tensor/tensor_statistics.cpp
    tensor/tensor_view.cpp
    tensor/tile_grid.cpp
    tensor/value_loader.cpp
    tensor/value_sources.cpp
    theme/queue_picture.cpp
    theme/theme.cpp
    theme/value_glance.cpp
    timeline/timeline.cpp
    training/chart.cpp
    training/chart_grid.cpp
    training/chart_painter.cpp
    training/curve_export.cpp
    training/log_folder.cpp
    training/plot.cpp
    training/training_pane.cpp
    widgets/entry_line.cpp
    widgets/export_prompt.cpp
    widgets/fitted_images.cpp
    widgets/linked_text.cpp
    widgets/report_layout.cpp
    widgets/selection_menu.cpp
    window/appearance.cpp
    window/file_actions.cpp
    window/focus_cycler.cpp
    window/go_to_dialog.cpp
    window/help_actions.cpp
    window/main_window.cpp
    window/mode_switch.cpp
    window/program_chooser.cpp
    window/program_options.cpp
    window/settings_dialog.cpp
    window/start_page.cpp
    window/step_controls.cpp
    window/window_owner.cpp
    workspace/breakpoints.cpp
    workspace/destinations.cpp
    workspace/focus.cpp
    workspace/language.cpp
    workspace/layer_words.cpp
    workspace/moves.cpp
    workspace/other_runs.cpp
    workspace/python_values.cpp
    workspace/run_setup.cpp
    workspace/selection.cpp
    workspace/update_queue.cpp
    workspace/value_tip.cpp
    workspace/wording.cpp
    workspace/workspace.cpp)
target_link_libraries(flowstep_ui PUBLIC flowstep_recording flowstep_sketch Qt6::Widgets PRIVATE flowstep_platform Qt6::Svg)
target_compile_definitions(flowstep_ui PRIVATE FLOWSTEP_VERSION="${PROJECT_VERSION}")
# With the compiler's macros, Qt 6.4's moc enters <concepts>, which it cannot parse.
set_target_properties(flowstep_ui PROPERTIES AUTOMOC ON AUTOMOC_COMPILER_PREDEFINES OFF)
# The time goes into Qt and the recording, so more optimisation here would only slow the build.
target_compile_options(flowstep_ui PRIVATE $<$<CONFIG:Release>:-O1>)
target_precompile_headers(
    flowstep_ui PRIVATE <QApplication> <QPainter> <QWidget> <QBoxLayout> <QLabel> <QGraphicsItem>
    <QProcess> <QTimer> <fmt/format.h> <deque> <set> <span>
    <QMenu> <QGraphicsView> <QThreadPool> <filesystem> <fstream> <variant> <functional> <map> <optional> <unordered_map>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/examples/*.py ${resources}/scripts/*.py
     ${resources}/lessons/*.py ${resources}/lessons/pictures/*.png ${resources}/handout/*)
qt_add_resources(flowstep_ui window_resources PREFIX / BASE ${resources} FILES ${files})
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(flowstep_ui manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${PROJECT_SOURCE_DIR}/README.md ${manual})

set(chinese ${CMAKE_CURRENT_BINARY_DIR}/flowstep_zh_CN.qm)
add_custom_command(OUTPUT ${chinese} DEPENDS ${resources}/translations/flowstep_zh_CN.ts
                   COMMAND Qt6::lrelease -silent ${resources}/translations/flowstep_zh_CN.ts -qm ${chinese})
qt_add_resources(flowstep_ui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${chinese})
