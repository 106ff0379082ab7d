#pragma once

#include "engine/sketch/python/listing.h"
#include "engine/sketch/sketch.h"

namespace flowstep::sketch::python {

/// Opens and closes the `with` blocks of scopes. TensorFlow numbers a name that it has seen, so
/// this keeps the same tally, and spells such a name as an absolute path.
class Scopes {
public:
    explicit Scopes(Listing& listing) : m_listing(listing) {}

    const std::string& present() const { return m_open.back().path; }
    void moveTo(const std::string& scope);
    /// Keeps the scope in a Python name when it is opened, for `reuse=True` later on.
    void keep(const std::string& scope);
    /// That name, if the scope has been opened as a variable scope.
    std::string kept(const std::string& scope) const;

    /// What to pass as `name`, here and now.
    std::string spell(const std::string& name);
    /// Whether `tf.get_variable` would give a variable that name here.
    bool suitsGetVariable(const std::string& name) const;
    void noteUsed(const std::string& name);

private:
    struct Level {
        std::string path;
        bool isVariableScope = true; ///< And so are all round it.
    };

    bool isUsed(const std::string& name) const;

    Listing& m_listing;
    std::unordered_set<std::string> m_used;
    std::unordered_map<std::string, std::string> m_kept;
    std::vector<Level> m_open{{}};
};

} // namespace flowstep::sketch::python
