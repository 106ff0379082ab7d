#pragma once

namespace flowstep::proto {
class MetaGraphDef;
}

namespace flowstep::formats {

class InputFile;

/// Keeps the last graph of an events file, with its collections if they are there. That may be the
/// graph of a TensorFlow 2 trace. If it fails on damage, it has kept the last graph before that.
void readGraphEvents(InputFile& file, proto::MetaGraphDef& content);

} // namespace flowstep::formats
