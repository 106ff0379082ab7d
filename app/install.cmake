# The programs find each other beside themselves, so the build folder's layout is kept, in a folder of our own.
set(home lib/flowstep)
set(linux ${PROJECT_SOURCE_DIR}/resources/linux)
set(generated ${CMAKE_CURRENT_BINARY_DIR})

file(CREATE_LINK ../${home}/flowstep ${generated}/flowstep SYMBOLIC)
file(ARCHIVE_CREATE OUTPUT ${generated}/flowstep.1.gz PATHS ${linux}/flowstep.1 FORMAT raw COMPRESSION GZip)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${linux}/flowstep.1)

install(TARGETS flowstep flowstep-window DESTINATION ${home})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/engine/python/package/ DESTINATION ${home}/share/flowstep/python
        PATTERN __pycache__ EXCLUDE)
install(FILES ${generated}/flowstep DESTINATION bin)
install(FILES ${generated}/flowstep.1.gz DESTINATION share/man/man1)
install(FILES ${linux}/flowstep.desktop DESTINATION share/applications)
install(FILES ${linux}/flowstep.xml DESTINATION share/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/flowstep.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/flowstep)
install(FILES ${PROJECT_SOURCE_DIR}/docs/licences.md DESTINATION share/doc/flowstep RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/flowstep)

# These are compiled in, so their notices go along. Debian keeps them by package, and conda where it has unpacked one.
set(debianNames libcli11-dev libeigen3-dev nlohmann-json3-dev pybind11-dev)
set(condaNames cli11 eigen nlohmann_json pybind11)
foreach(debian conda IN ZIP_LISTS debianNames condaNames)
    file(GLOB record ${CMAKE_PREFIX_PATH}/conda-meta/${conda}-[0-9]*.json)
    if(record)
        file(READ ${record} package)
        string(JSON unpacked GET "${package}" link source)
        install(DIRECTORY ${unpacked}/info/licenses/ DESTINATION share/doc/flowstep/notices/${conda})
    else()
        install(FILES /usr/share/doc/${debian}/copyright DESTINATION share/doc/flowstep/notices/${conda} OPTIONAL)
    endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME flowstep)
set(CPACK_PACKAGE_CONTACT "Flowstep's developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "step-by-step debugger for TensorFlow 1 programs and graphs")
set(CPACK_PACKAGE_DESCRIPTION "Flowstep draws a dataflow graph, runs it one op at a time on its own engine,
and says why a dequeue waits. It comes with lessons in English and Chinese.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is started, imported or loaded as a plug-in, and so shows in no program's list of libraries.
find_package(Python REQUIRED COMPONENTS Interpreter)
math(EXPR nextPython "${Python_VERSION_MINOR} + 1")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, fonts-inter, graphviz, python3 (>= 3.${Python_VERSION_MINOR}), \
python3 (<< 3.${nextPython}), python3-fissix, python3-numpy, python3-protobuf, python3-setuptools, qt6-qpa-plugins, \
qt6-svg-plugins | libqt6svg6 (<< 6.5), qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-noto-cjk, python3-matplotlib, qt6-translations-l10n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${linux}/postinst ${linux}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
