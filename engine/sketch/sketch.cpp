#include "engine/sketch/sketch.h"

namespace flowstep::sketch {

BlockId Sketch::add(Block block) {
    m_blocks.push_back(std::make_shared<Block>(std::move(block)));
    return idLimit() - 1;
}

Block& Sketch::edit(BlockId id) {
    std::shared_ptr<Block>& block = m_blocks.at(id);
    if (block.use_count() > 1)
        block = std::make_shared<Block>(*block);
    return *block;
}

BlockIds Sketch::ids() const {
    BlockIds all;
    for (BlockId id = 0; id < idLimit(); ++id)
        if (has(id))
            all.push_back(id);
    return all;
}

BlockId Sketch::find(std::string_view name) const {
    for (BlockId id = 0; id < idLimit(); ++id)
        if (has(id) && at(id).name == name)
            return id;
    return noId;
}

std::vector<Edge> Sketch::edgesInto(BlockId id) const {
    std::vector<Edge> edges;
    for (int argument = Socket::control; argument < std::ssize(at(id).inputs); ++argument) {
        int position = 0;
        for (const Wire wire : at(id).wiresAt(argument))
            edges.push_back({wire, {id, argument, position++}});
    }
    return edges;
}

BlockScopes::BlockScopes(const Sketch& sketch) {
    for (const BlockId id : sketch.ids())
        m_blockNames.insert(sketch.at(id).name);
}

std::string BlockScopes::of(const std::string& name) const {
    // Python allows only 20 nested blocks. Deeper scopes go into the names.
    constexpr int deepest = 8;
    std::size_t end = 0;
    for (int depth = 0; depth < deepest; ++depth) {
        const std::size_t next = name.find('/', end + 1);
        if (next == std::string::npos || m_blockNames.contains(name.substr(0, next)))
            break;
        end = next;
    }
    return name.substr(0, end);
}

std::string scopeOf(std::string_view name) {
    const std::size_t slash = name.rfind('/');
    return std::string(name.substr(0, slash == std::string_view::npos ? 0 : slash));
}

std::string baseNameOf(std::string_view name) {
    return std::string(name.substr(name.rfind('/') + 1));
}

std::string joined(std::string_view scope, std::string_view name) {
    return fmt::format("{}{}{}", scope, scope.empty() || name.empty() ? "" : "/", name);
}

bool liesIn(std::string_view name, std::string_view scope) {
    return scope.empty() ||
           (name.size() > scope.size() && name.starts_with(scope) && name[scope.size()] == '/');
}

} // namespace flowstep::sketch
