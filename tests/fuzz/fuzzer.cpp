// What libFuzzer calls. scripts/fuzz sets the two variables.
#include "tests/fuzz/parsers.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <vector>

namespace {

/// Puts a number at the edge of some range in place of one that stands as a word of the text.
/// Changes of single bytes nearly always break a text's syntax first.
bool replaceNumber(std::string& text, std::minstd_rand& random) {
    constexpr std::array numbers{"0",
                                 "1",
                                 "2",
                                 "3",
                                 "-1",
                                 "-2",
                                 "-5",
                                 "255",
                                 "65536",
                                 "2147483647",
                                 "-2147483648",
                                 "4294967296",
                                 "9223372036854775807",
                                 "-9223372036854775808"};
    constexpr auto numerals = "-0123456789";
    std::vector<std::size_t> starts;
    for (auto at = text.find_first_of(numerals, 1); at != text.npos;
         at = text.find_first_of(numerals, at + 1))
        if (text[at - 1] == ' ' || text[at - 1] == '(')
            starts.push_back(at);
    if (starts.empty())
        return false;
    const std::size_t start = starts[random() % starts.size()];
    text.replace(start, text.find_first_not_of(numerals, start) - start,
                 numbers[random() % numbers.size()]);
    return true;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
    std::minstd_rand random(seed);
    std::string text(data, data + size);
    if (random() % 4 == 0 || !replaceNumber(text, random) || text.size() > room)
        return LLVMFuzzerMutate(data, size, room);
    std::ranges::copy(text, data);
    return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    flowstep::feedParser(std::getenv("PARSER"), {data, data + size}, std::getenv("FOLDER"));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
