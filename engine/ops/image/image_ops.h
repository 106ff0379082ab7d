#pragma once

namespace flowstep {

class OpRegistry;

void addImageCodecOps(OpRegistry& registry);
void addResizeOps(OpRegistry& registry);
void addColorOps(OpRegistry& registry);
void addBoxOps(OpRegistry& registry);
void addLaterBoxOps(OpRegistry& registry);
void addRandomWindowOps(OpRegistry& registry);

inline void addImageOps(OpRegistry& registry) {
    addImageCodecOps(registry);
    addResizeOps(registry);
    addColorOps(registry);
    addBoxOps(registry);
    addRandomWindowOps(registry);
}

} // namespace flowstep
