#pragma once

namespace flowstep::proto {
class GraphDef;
}

namespace flowstep::formats {

/// Rewrites the dataset ops that Flowstep has in another form: the versions of TensorFlow 2, the
/// stages that only tune speed, and a generator. The elements and their order stay the same.
void simplifyDatasets(proto::GraphDef& definition);

} // namespace flowstep::formats
