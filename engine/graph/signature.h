#pragma once

#include "engine/graph/op_def.h"

#include <optional>

namespace flowstep {

struct ArgumentSpec {
    std::string name;
    DType dtype = DType::Invalid; ///< If fixed.
    std::string typeAttr;  ///< Otherwise the attribute that holds it, or holds a list of them.
    std::string countAttr; ///< For a list of one type.
    bool isList = false;
    bool isRef = false;

    bool hasTypeList() const { return isList && countAttr.empty(); }
    /// How many tensors the argument stands for.
    std::int64_t count(const Attrs& attrs) const;
    /// The dtype of one of them, or Invalid while `attrs` do not tell it.
    DType dtypeAt(const Attrs& attrs, std::size_t position) const;
};

struct AttrSpec {
    std::string name;
    AttrKind kind = AttrKind::Int;
    DTypes allowed; ///< Empty for any.
    std::optional<AttrValue> defaultValue;
    Strings choices;                     ///< What a string may be. Empty for any.
    std::optional<std::int64_t> minimum; ///< Of a number, or of a list's length.
    bool isFixed = false;                ///< Flowstep runs the op only with the default.
};

/// An OpDef with its signature parsed.
struct OpType : OpDef {
    explicit OpType(const OpDef& definition);

    const AttrSpec* findAttr(std::string_view name) const;
    /// What `tf.raw_ops` calls an input or an attribute.
    std::string keywordFor(const std::string& name) const;

    std::vector<ArgumentSpec> inputs;
    std::vector<ArgumentSpec> outputs;
    std::vector<AttrSpec> attrs;
    bool isLater = false; ///< It is declared and run as in TensorFlow 2, and not as in 1.14.
};

} // namespace flowstep
