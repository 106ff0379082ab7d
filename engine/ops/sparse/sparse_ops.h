#pragma once

namespace flowstep {

class OpRegistry;

void addSparseArithmeticOps(OpRegistry& registry);
void addSparseArrangingOps(OpRegistry& registry);
void addSparsePackingOps(OpRegistry& registry);
void addSparseOps(OpRegistry& registry);

} // namespace flowstep
