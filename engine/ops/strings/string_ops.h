#pragma once

namespace flowstep {

class OpRegistry;

void addStringEditingOps(OpRegistry& registry);
void addStringSplitOps(OpRegistry& registry);
void addStringConversionOps(OpRegistry& registry);
void addRegexOps(OpRegistry& registry);
void addLookupOps(OpRegistry& registry);

inline void addStringOps(OpRegistry& registry) {
    addStringEditingOps(registry);
    addStringSplitOps(registry);
    addStringConversionOps(registry);
    addRegexOps(registry);
    addLookupOps(registry);
}

} // namespace flowstep
