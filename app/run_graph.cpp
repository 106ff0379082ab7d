#include "app/graph_job.h"
#include "app/standard_streams.h"
#include "engine/formats/files.h"
#include "engine/formats/npy.h"
#include "engine/formats/output_guard.h"

namespace flowstep {
namespace {

/// An op with no output has no file, but keeps its number.
Strings resultPaths(const Outputs& fetches, const std::filesystem::path& folder) {
    Strings paths;
    for (std::size_t index = 0; index < fetches.size(); ++index)
        if (fetches[index])
            paths.push_back(folder / fmt::format("{}.npy", index));
    return paths;
}

} // namespace

int runGraphCommand(const GraphRunOptions& options) {
    std::optional<GraphJob> job;
    std::optional<formats::OutputGuard> guard;
    try {
        job.emplace(options, false);
        guard.emplace(resultPaths(job->fetches(), options.outFolder), job->inputs());
    } catch (const Error& error) {
        return complain(error.what(), usageStatus);
    }
    job->start();
    const std::vector<Tensor> results = job->run();
    guard->requireUnread();
    formats::makeFolders(options.outFolder);
    auto result = results.begin();
    for (const std::string& path : resultPaths(job->fetches(), options.outFolder))
        formats::writeNpy(path, *result++);
    return statusAfterPrinting(0);
}

} // namespace flowstep
