#pragma once

namespace flowstep {

class OpRegistry;

void addSparseOps(OpRegistry& registry);

} // namespace flowstep
