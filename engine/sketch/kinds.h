#pragma once

#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"
#include "engine/sketch/sketch.h"

namespace flowstep::sketch {

/// The types of block that build several ops, or none. Files hold these names.
namespace compound {
inline constexpr std::string_view variable = "tf.Variable";
inline constexpr std::string_view shared = "tf.get_variable";
inline constexpr std::string_view uniform = "tf.random_uniform";
inline constexpr std::string_view normal = "tf.random_normal";
inline constexpr std::string_view runner = "tf.train.QueueRunner";
inline constexpr std::string_view minimize = "minimize";
} // namespace compound

/// The outputs of a variable's block. Its value stands for the variable where an op writes.
enum VariableOutput : std::uint8_t { ValueOutput, ItselfOutput, InitializerOutput };
enum RunnerArgument : std::uint8_t { QueueArgument, OpsArgument, CloseArgument, CancelArgument };

inline bool isVariable(const Block& block) {
    return block.type == compound::variable || block.type == compound::shared;
}
/// Whether a block is finished with nothing at that argument.
bool isOptional(const Block& block, int argument);
/// Whether the argument wants an op to run or to wait for, and no tensor.
bool takesOp(const Block& block, int argument);
/// The values that a setting may have, if they are few.
Strings choicesFor(const Block& block, const AttrSpec& setting);
/// The attributes that do not follow from the inputs.
std::vector<const AttrSpec*> settingsOf(const OpType& kind);
/// What the canvas calls an input.
std::string inputTitle(const OpType& kind, std::size_t argument);
/// Of those, the ones that are the user's to change.
std::vector<const AttrSpec*> shownSettingsOf(const OpType& kind);
/// A real as a file keeps it: the shortest decimal that gives the same float32.
AttrValue asStored(AttrValue value);

/// An entry of the palette's teaching set.
struct PaletteEntry {
    std::string_view type;
    std::string_view name; ///< Of a new block.
};

std::span<const PaletteEntry> paletteEntries();

/// Every type of block: the registered ops, and the compounds.
class Kinds {
public:
    Kinds();

    const OpRegistry& ops() const { return m_ops; }
    /// Null for an op that Flowstep lacks.
    const OpType* find(std::string_view type) const;
    bool isCompound(std::string_view type) const { return m_compounds.find(type) != nullptr; }
    /// The compounds, then the ops by name.
    std::vector<const OpType*> all() const;
    /// With no inputs, and with default settings where there are any.
    Block blank(std::string_view type) const;
    /// The same, with settings that a beginner can start from.
    Block starter(std::string_view type) const;

private:
    OpRegistry m_ops;
    OpRegistry m_compounds;
};

} // namespace flowstep::sketch
