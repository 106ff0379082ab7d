#pragma once

namespace flowstep {

/// From now on the kernel ends this process, with SIGSYS, before it changes a file or starts a
/// child process. It needs no privileges. Throws if the kernel refuses.
void forbidWritesAndChildren();

} // namespace flowstep
