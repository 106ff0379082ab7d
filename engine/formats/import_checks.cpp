#include "engine/formats/import_checks.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/messages.h"
#include "engine/formats/node_index.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/graph/op_registry.h"

#include <re2/re2.h>

#include <algorithm>

namespace flowstep::formats {
namespace {

void requireReadableVersion(const proto::VersionDef& versions) {
    constexpr int readersVersion = 38;
    if (versions.producer() < 0 || versions.min_consumer() > readersVersion ||
        std::ranges::count(versions.bad_consumers(), readersVersion) > 0)
        fail(ErrorCode::Value, "The GraphDef ({}) is not for a reader of version {}.",
             oneLineTextOf(versions), readersVersion);
}

} // namespace

Strings colocationOf(const proto::NodeDef& node) {
    constexpr std::string_view mark = "loc:@";
    Strings names;
    for (const std::string& entry : attrOf(node, "_class").list().s())
        if (entry.starts_with(mark))
            names.push_back(entry.substr(mark.size()));
    return names;
}

void requireImportable(const proto::GraphDef& definition, const OpRegistry& registry) {
    requireReadableVersion(definition.versions());
    const NodeIndex index(definition);
    const RE2 validName(R"([A-Za-z0-9.][\w./-]*)");
    const auto isData = [](const std::string& input) { return !input.starts_with('^'); };
    for (const proto::NodeDef& node : definition.node()) {
        if (!RE2::FullMatch(node.name(), validName))
            fail(ErrorCode::Value, "'{}' is no valid name for a node.", node.name());
        if (node.op().empty())
            fail(ErrorCode::Value, "Node '{}' names no op.", node.name());
        if (registry.find(node.op()) == nullptr)
            fail(ErrorCode::NotFound, "Node '{}' is a {} op, which Flowstep does not have.",
                 node.name(), node.op());
        if (!std::ranges::is_partitioned(node.input(), isData))
            fail(ErrorCode::Value, "The control inputs of '{}' must follow its other inputs.",
                 node.name());
        for (const std::string& name : colocationOf(node))
            if (!index.contains(name))
                fail(ErrorCode::Value, "'{}' is colocated with '{}', which is not in the GraphDef.",
                     node.name(), name);
    }
}

} // namespace flowstep::formats
