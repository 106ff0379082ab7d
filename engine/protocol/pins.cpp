#include "engine/protocol/pins.h"

#include <absl/strings/numbers.h>

namespace flowstep {

Pins::Pins(const std::map<std::string, std::string>& settings) {
    if (int number = 0;
        settings.contains("seed") && absl::SimpleAtoi(settings.at("seed"), &number) && number >= 0)
        seed = number;
    for (std::size_t index = 0; index < presetNames.size(); ++index)
        if (settings.contains("preset") && settings.at("preset") == presetNames[index])
            preset = static_cast<Preset>(index);
}

} // namespace flowstep
