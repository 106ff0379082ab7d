#include "app/commands.h"
#include "app/hang_report.h"
#include "engine/debug/hang_watcher.h"
#include "engine/formats/files.h"
#include "engine/formats/graph_excerpt.h"
#include "engine/formats/npy.h"
#include "engine/graph/graph.h"
#include "engine/library/output/saver.h"
#include "engine/ops/standard_ops.h"
#include "engine/runtime/runtime.h"

namespace flowstep {
namespace {

struct Job {
    Nodes preparations;
    RunRequest request;
};

Job load(Graph& graph, const GraphRunOptions& options) {
    const formats::GraphFile file(options.path);
    for (const std::string& warning : file.warnings())
        complain(warning, 0);
    const std::string& checkpoint =
        options.checkpoint.empty() ? file.checkpoint() : options.checkpoint;
    formats::ExcerptRequest request{.fetches = options.fetches,
                                    .wantsInitializers = checkpoint.empty()};
    for (const std::string& feed : options.feeds) {
        const std::size_t sign = feed.find('=');
        require(sign != std::string::npos, "A feed is written NAME=FILE.npy, not '{}'.", feed);
        request.feeds[feed.substr(0, sign)] = formats::readNpy(feed.substr(sign + 1));
    }
    const formats::Excerpt excerpt = importExcerpt(graph, file, request);
    if (!excerpt.initializers.empty())
        complain("There is no checkpoint, so the variables get their initial values.", 0);
    Builder builder(graph);
    Job job{checkpoint.empty() ? excerpt.initializers : library::buildRestores(builder, checkpoint),
            {{.fetches = excerpt.fetches}}};
    for (const Feed& feed : excerpt.feeds) {
        job.request.feeds.push_back(feed.tensor);
        job.request.values.push_back(feed.value);
    }
    return job;
}

} // namespace

int runGraphCommand(const GraphRunOptions& options) {
    const OpRegistry registry = standardOps();
    Graph graph(registry);
    Job job;
    try {
        job = load(graph, options);
    } catch (const Error& error) {
        return complain(error.what(), usageStatus);
    }
    Runtime runtime(options.seed);
    const HangWatcher watcher(runtime, [&](const Diagnosis& found) { reportHang(found, runtime); });
    Session& session = runtime.openSession(graph);
    session.run({{.feeds = job.request.feeds, .targets = job.preparations}, job.request.values});
    const std::vector<Tensor> results = session.run(job.request);
    formats::makeFolders(options.outFolder);
    for (std::size_t index = 0; index < results.size(); ++index)
        formats::writeNpy(fmt::format("{}/{}.npy", options.outFolder, index), results[index]);
    return 0;
}

} // namespace flowstep
