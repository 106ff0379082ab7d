#include "tests/ops/op_sample.h"

namespace flowstep::samples {
namespace {

Output words(Scene& s) {
    return s.texts({2, 2}, {"ab", "cde", "fghi", "jk"});
}

Outputs useTable(Scene& s, std::string_view filler) {
    const Output table =
        s.b.op("HashTableV2", {}, {{"key_dtype", DType::String}, {"value_dtype", DType::Int32}});
    s.prepare(s.b.node(filler, {table, s.texts({2}, {"ab", "x"}), s.ints({2}, {1, 2})}));
    return {s.b.op("LookupTableFindV2", {table, words(s), -1}),
            s.b.op("LookupTableSizeV2", {table})};
}

Outputs changeTable(Scene& s, const std::string& type) {
    const bool holdsVectors = type == "MutableHashTableOfTensorsV2";
    Attrs attrs{{"key_dtype", DType::String}, {"value_dtype", DType::Int32}};
    if (holdsVectors)
        attrs.set("value_shape", PartialShape{1});
    const Output table = s.b.op(type, {}, attrs);
    const Output values = s.ints(holdsVectors ? Shape{2, 1} : Shape{2}, {1, 2});
    s.prepare(s.b.node("LookupTableInsertV2", {table, s.texts({2}, {"ab", "x"}), values}));
    s.prepare(s.b.node("LookupTableRemoveV2", {table, s.texts({1}, {"x"})}));
    return s.op("LookupTableExportV2", {table},
                {{"Tkeys", DType::String}, {"Tvalues", DType::Int32}});
}

} // namespace

void addStringSamples(Samples& all) {
    all.add("StringLength StringStrip StringLower StringUpper EncodeBase64", INPUTS(words(s)));
    all.add("DecodeBase64", INPUTS(s.texts({1}, {"__4="})));
    all.add("StringJoin", INPUTS(Outputs{s.texts({}, {"a"}), words(s)}));
    all.add("ReduceJoin", INPUTS(words(s), -1));
    all.add("ReduceJoin", INPUTS(words(s), s.ints({1}, {0})), {{"keep_dims", true}});
    all.add("Substr", INPUTS(words(s), s.ints({2}, {0, 1}), s.ints({2}, {1, 5})));
    all.add("StringSplit StringSplitV2", INPUTS(s.texts({2}, {"a b c", ""}), " "));
    all.add("AsString", INPUTS(s.reals({2, 3})));
    all.add("StringToNumber", INPUTS(s.texts({2}, {"1.5", "-2"})));
    all.add("StringToHashBucket StringToHashBucketFast", INPUTS(words(s)), {{"num_buckets", 5}});
    all.add("StringFormat", INPUTS(Outputs{s.reals({9})}));
    all.add("RegexReplace", INPUTS(words(s), "[a-c]", "-"));
    all.add("RegexFullMatch", INPUTS(words(s), "a."));
    all.add("StaticRegexReplace", INPUTS(words(s)), {{"pattern", "[a-c]"}, {"rewrite", "-"}});
    all.add("StaticRegexFullMatch", INPUTS(words(s)), {{"pattern", "a."}});
    for (const std::string type : {"MutableHashTableV2", "MutableHashTableOfTensorsV2"})
        all.addGraph(type + " LookupTableInsertV2 LookupTableRemoveV2 LookupTableExportV2",
                     [=](Scene& s) { return changeTable(s, type); });
    for (const std::string filler : {"LookupTableImportV2", "InitializeTableV2"})
        all.addGraph(filler + " HashTableV2 LookupTableFindV2 LookupTableSizeV2",
                     [=](Scene& s) { return useTable(s, filler); });
}

} // namespace flowstep::samples
