#pragma once

#include "engine/formats/graph_file.h"
#include "engine/graph/session_services.h"

#include <map>

namespace flowstep::formats {

struct ExcerptRequest {
    /// By tensor name. What would make that tensor need not be runnable.
    std::map<std::string, Tensor> feeds;
    Strings fetches;
    bool wantsInitializers = false;
};

struct Excerpt {
    std::vector<Feed> feeds;
    Outputs fetches;
    Nodes initializers; ///< Of the variables that the fetches use, where the file has them.
};

/// Adds to an empty graph just the nodes of a file that the fetches need, with its function calls
/// replaced by their bodies. So ops that Flowstep lacks matter only if they would run.
Excerpt importExcerpt(Graph& graph, const GraphFile& file, const ExcerptRequest& request);

} // namespace flowstep::formats
