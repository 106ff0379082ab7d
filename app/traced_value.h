#pragma once

#include "app/saved_recording.h"

namespace flowstep {

/// The whole of what `name` stands for where the recording was read to: a variable, an op's output,
/// the items of a queue, or one of them as in "queue[3]". A ":1" at the end picks an output or a
/// component. With `isOfRun`, an output is that of the main thread's run. Fails with the reason why
/// there is none.
Tensor tracedValue(const SavedRecording& recording, SessionId session, const std::string& name,
                   bool isOfRun);

} // namespace flowstep
