#include "engine/protocol/catalogue.h"

namespace flowstep {

std::span<const Wording> hangWordings() {
    return {};
}

} // namespace flowstep
