find_package(Qt6 REQUIRED COMPONENTS Widgets Svg LinguistTools)
find_library(QSCINTILLA qscintilla2_qt6 REQUIRED)

flowstep_library(flowstep_ui PUBLIC flowstep_recording flowstep_sketch Qt6::Widgets ${QSCINTILLA} PRIVATE Qt6::Svg)
# With the compiler's macros, Qt 6.4's moc enters <concepts>, which it cannot parse.
set_target_properties(flowstep_ui PROPERTIES AUTOMOC ON AUTOMOC_COMPILER_PREDEFINES OFF)
# The time goes into Qt and the recording, so more optimisation here would only slow the build.
target_compile_options(flowstep_ui PRIVATE $<$<CONFIG:Release>:-O1>)
target_precompile_headers(
    flowstep_ui PRIVATE <QApplication> <QPainter> <QWidget> <QBoxLayout> <QLabel> <QGraphicsItem>
    <QProcess> <QTimer> <absl/container/inlined_vector.h> <fmt/core.h> <deque> <set> <span>
    <QMenu> <QGraphicsView> <QThreadPool> <filesystem> <fstream> <variant>
    <engine/recording/recording.h>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/examples/*.py ${resources}/scripts/*.py
     ${resources}/lessons/*.py ${resources}/handout/*)
qt_add_resources(flowstep_ui window_resources PREFIX / BASE ${resources} FILES ${files})

set(chinese ${CMAKE_CURRENT_BINARY_DIR}/flowstep_zh_CN.qm)
add_custom_command(OUTPUT ${chinese} DEPENDS ${resources}/translations/flowstep_zh_CN.ts
                   COMMAND Qt6::lrelease -silent ${resources}/translations/flowstep_zh_CN.ts -qm ${chinese})
qt_add_resources(flowstep_ui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${chinese})
