// What libFuzzer calls. scripts/fuzz sets the two variables.
#include "tests/fuzz/parsers.h"

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    flowstep::feedParser(std::getenv("PARSER"), {data, data + size}, std::getenv("FOLDER"));
    return 0;
}
