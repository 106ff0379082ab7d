#include "engine/protocol/schedule.h"

#include "engine/tensor/error.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>

namespace flowstep {

Schedule parseSchedule(std::string_view text) {
    Schedule schedule;
    if (text == "first")
        return schedule;
    for (const absl::string_view part : absl::StrSplit(std::string(text), ',')) {
        const std::vector<std::string> numbers = absl::StrSplit(part, ':');
        Detour detour;
        require(numbers.size() == 2 && absl::SimpleAtoi(numbers[0], &detour.choice) &&
                    absl::SimpleAtoi(numbers[1], &detour.option) && detour.option >= 0 &&
                    detour.choice > (schedule.empty() ? -1 : schedule.back().choice),
                "'{}' is no schedule. Take one from flowstep explore, such as 3:1,8:2.", text);
        schedule.push_back(detour);
    }
    return schedule;
}

std::string toText(const Schedule& schedule) {
    std::string text;
    for (const Detour& detour : schedule)
        text += fmt::format("{}{}:{}", text.empty() ? "" : ",", detour.choice, detour.option);
    return text.empty() ? "first" : text;
}

std::int64_t partingChoice(const Schedule& one, const Schedule& other) {
    const auto [here, there] = std::ranges::mismatch(one, other);
    return std::min(here == one.end() ? INT64_MAX : here->choice,
                    there == other.end() ? INT64_MAX : there->choice);
}

} // namespace flowstep
