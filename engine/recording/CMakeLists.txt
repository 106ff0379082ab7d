find_package(ZLIB REQUIRED)

flowstep_library(flowstep_recording PUBLIC flowstep_protocol PRIVATE ZLIB::ZLIB)
