#include "engine/protocol/catalogue.h"

namespace flowstep {

std::span<const Wording> stepWordings() {
    return {};
}

} // namespace flowstep
