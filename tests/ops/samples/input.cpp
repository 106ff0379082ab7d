#include "engine/formats/file_streams.h"
#include "engine/formats/records.h"
#include "engine/library/core/queues.h"
#include "engine/library/input/dataset_function.h"
#include "tests/ops/op_sample.h"

#include <QTemporaryDir>

namespace flowstep::samples {
namespace {

/// A file of two records, which serves as text and as bytes too.
struct Files {
    Files() {
        formats::OutputFile file(records);
        formats::writeRecord(file, "one\n");
        formats::writeRecord(file, "two\n");
        file.close();
    }

    QTemporaryDir folder;
    std::string records = folder.filePath("records").toStdString();
    std::string scratch = folder.filePath("scratch").toStdString();
};

using SharedFiles = std::shared_ptr<const Files>;

Attrs elementsOf(DType dtype, const PartialShape& shape = PartialShape::scalar()) {
    return {{"output_types", DTypes{dtype}}, {"output_shapes", Shapes{shape}}};
}

Output numbers(Scene& s) {
    return s.b.op("RangeDataset", {0, 4, 1}, elementsOf(DType::Int64));
}

Outputs firstOf(Scene& s, Output dataset, const Attrs& elements,
                const std::string& version = "V2") {
    Attrs unshared = elements;
    unshared.set("container", "");
    unshared.set("shared_name", "");
    const Output iterator = s.b.op("Iterator" + version, {}, unshared);
    s.prepare(s.b.node("MakeIterator", {dataset, iterator}));
    const Output handle = s.b.op("IteratorToStringHandle", {iterator});
    return s.op("IteratorGetNext", {s.b.op("IteratorFromStringHandle" + version, {handle})},
                elements);
}

/// Builds an op of that type round a function of the numbers, or of nothing.
Output withFunction(Scene& s, const std::string& type, Operands inputs, const DTypes& arguments,
                    const std::function<Output(const Outputs&)>& body) {
    const library::DatasetFunction function =
        library::traceFunction(s.b, type, arguments, {PartialShape::scalar()},
                               [&](const Outputs& given) { return Outputs{body(given)}; });
    Attrs attrs = elementsOf(DType::Int64);
    attrs.set("arguments", function.arguments);
    attrs.set("results", function.results);
    if (!inputs.empty())
        inputs.insert(inputs.begin() + 1, function.captured);
    return s.b.op(type, inputs, attrs, function.opName);
}

void addDatasets(Samples& all, const SharedFiles& files) {
    const Attrs integers = elementsOf(DType::Int64);
    const auto add = [&](std::string_view types, const std::function<Operands(Scene&)>& inputs,
                         const Attrs& elements) {
        for (const std::string& type : wordsOf(types))
            all.addGraph(type, [=](Scene& s) {
                return firstOf(s, s.b.op(type, inputs(s), elements), elements);
            });
    };
    all.addGraph("RangeDataset IteratorV2 MakeIterator IteratorToStringHandle "
                 "IteratorFromStringHandleV2 IteratorGetNext",
                 [=](Scene& s) { return firstOf(s, numbers(s), integers); });
    add("TensorDataset", INPUTS(Outputs{s.ints({}, {1}, DType::Int64)}), integers);
    add("TensorSliceDataset", INPUTS(Outputs{s.ints({2}, {1, 2}, DType::Int64)}), integers);
    add("PrefetchDataset RepeatDataset SkipDataset TakeDataset", INPUTS(numbers(s), 2), integers);
    add("CacheDataset OptimizeDataset", INPUTS(numbers(s), ""), integers);
    add("ModelDataset ExperimentalIgnoreErrorsDataset", INPUTS(numbers(s)), integers);
    add("ExperimentalUnbatchDataset",
        INPUTS(s.b.op("BatchDataset", {numbers(s), 3}, elementsOf(DType::Int64, {-1}))), integers);
    add("ShardDataset", INPUTS(numbers(s), 2, 1), integers);
    add("ShuffleDataset", INPUTS(numbers(s), 3, 1, 2), integers);
    add("ShuffleAndRepeatDataset", INPUTS(numbers(s), 3, 1, 2, 2), integers);
    add("ConcatenateDataset", INPUTS(numbers(s), numbers(s)), integers);
    add("ZipDataset", INPUTS(Outputs{numbers(s)}), integers);
    add("BatchDatasetV2", INPUTS(numbers(s), 3, true), elementsOf(DType::Int64, {3}));
    add("PaddedBatchDatasetV2",
        INPUTS(numbers(s), 3, Operand::list({Ints{}}), Outputs{s.ints({}, {0}, DType::Int64)},
               true),
        elementsOf(DType::Int64, {3}));
    add("BatchDataset", INPUTS(numbers(s), 3), elementsOf(DType::Int64, {-1}));
    add("PaddedBatchDataset",
        INPUTS(numbers(s), 3, Operand::list({Ints{}}), Outputs{s.ints({}, {0}, DType::Int64)}),
        elementsOf(DType::Int64, {-1}));
    all.addGraph("Iterator IteratorFromStringHandle",
                 [=](Scene& s) { return firstOf(s, numbers(s), integers, ""); });
    add("FixedLengthRecordDataset", INPUTS(files->records, 0, 4, 0, 0), elementsOf(DType::String));
    add("TextLineDataset TFRecordDataset", INPUTS(files->records, "", 0),
        elementsOf(DType::String));
    add("FixedLengthRecordDatasetV2", INPUTS(files->records, 0, 4, 0, 0, ""),
        elementsOf(DType::String));
}

void addDatasetFunctions(Samples& all) {
    const auto add = [&](const std::string& type, const Operands& extra, auto body,
                         const PartialShape& shape = PartialShape::scalar()) {
        all.addGraph(type, [=](Scene& s) {
            Operands inputs = extra;
            inputs.insert(inputs.begin(), numbers(s));
            const Output dataset = withFunction(s, type, inputs, {DType::Int64},
                                                [&](const Outputs& x) { return body(s, x[0]); });
            return firstOf(s, dataset, elementsOf(DType::Int64, shape));
        });
    };
    const auto doubled = [](Scene& s, Output x) { return s.b.op("Add", {x, x}); };
    const auto expanded = [](Scene& s, Output) { return numbers(s); };
    add("MapDataset", {}, doubled);
    add("ParallelMapDataset", {2}, doubled);
    add("FilterDataset", {}, [](Scene& s, Output x) { return s.b.op("Greater", {x, 1}); });
    add("ExperimentalTakeWhileDataset", {}, [](Scene& s, Output x) {
        return s.b.op("Less", {x, 1});
    });
    add("FlatMapDataset", {}, expanded);
    add("InterleaveDataset", {2, 1}, expanded);
    add("ParallelInterleaveDatasetV2", {2, 1, 2}, expanded);
    add("ExperimentalParallelInterleaveDataset", {2, 1, false, 2, 4}, expanded);
    add("ExperimentalMapAndBatchDataset", {2, 1, true}, doubled, {2});
    all.addGraph("OneShotIterator", [](Scene& s) {
        const Output iterator =
            withFunction(s, "OneShotIterator", {}, {}, [&](const Outputs&) { return numbers(s); });
        return s.op("IteratorGetNext", {iterator}, elementsOf(DType::Int64));
    });
}

Outputs scanNumbers(Scene& s) {
    const Output source = numbers(s);
    const Output start = s.ints({}, {0}, DType::Int64);
    const library::DatasetFunction function =
        library::traceFunction(s.b, "Scan", DTypes(2, DType::Int64),
                               Shapes(2, PartialShape::scalar()), [&](const Outputs& given) {
                                   return Outputs(2, s.b.op("Add", {given[0], given[1]}));
                               });
    Attrs attrs = elementsOf(DType::Int64);
    attrs.set("arguments", function.arguments);
    attrs.set("results", function.results);
    return firstOf(s,
                   s.b.op("ExperimentalScanDataset", {source, Outputs{start}, Outputs()}, attrs,
                          function.opName),
                   elementsOf(DType::Int64));
}

/// Each function gives its last argument back, so each number is a key and a window's size.
Outputs groupNumbers(Scene& s) {
    const Output source = s.b.op("RangeDataset", {1, 4, 1}, elementsOf(DType::Int64));
    Attrs attrs = elementsOf(DType::Int64);
    std::string name = "GroupByWindow";
    for (const std::string function : {"key_func", "reduce_func", "window_size_func"}) {
        const DTypes dtypes =
            function == "reduce_func" ? DTypes{DType::Int64, DType::Variant} : DTypes{DType::Int64};
        const library::DatasetFunction traced =
            library::traceFunction(s.b, name, dtypes, Shapes(2, PartialShape::scalar()),
                                   [](const Outputs& given) { return Outputs{given.back()}; });
        attrs.set(function + "_arguments", traced.arguments);
        attrs.set(function + "_results", traced.results);
        name = traced.opName;
    }
    return firstOf(s,
                   s.b.op("ExperimentalGroupByWindowDataset",
                          {source, Outputs(), Outputs(), Outputs()}, attrs, name),
                   elementsOf(DType::Int64));
}

void addReaders(Samples& all, const SharedFiles& files) {
    const auto names = [=](Scene& s) {
        const library::Queue queue = library::createQueue(s.b, {{}, {DType::String}});
        s.prepare(library::enqueue(s.b, queue, {files->records}));
        return queue.handle;
    };
    for (const std::string& type : wordsOf("FixedLengthRecordReaderV2 IdentityReaderV2 "
                                           "TextLineReaderV2 TFRecordReaderV2 WholeFileReaderV2"))
        all.addGraph(type + " ReaderReadV2", [=](Scene& s) {
            const Attrs attrs = type.starts_with("Fixed") ? Attrs{{"record_bytes", 4}} : Attrs();
            return s.op("ReaderReadV2", {s.b.op(type, {}, attrs), names(s)});
        });
    all.add("ReaderReadUpToV2", INPUTS(s.b.op("TFRecordReaderV2", {}), names(s), 2));
    all.add("ReaderNumRecordsProducedV2 ReaderNumWorkUnitsCompletedV2 ReaderResetV2",
            INPUTS(s.b.op("IdentityReaderV2", {})));
}

void addFiles(Samples& all, const SharedFiles& files) {
    all.add("ReadFile MatchingFiles", INPUTS(files->records));
    all.add("DecodeJSONExample", INPUTS(s.texts({1}, {R"({"features": {}})"})));
    all.add("InitializeTableFromTextFileV2",
            INPUTS(s.b.op("HashTableV2", {},
                          {{"key_dtype", DType::Int64}, {"value_dtype", DType::String}}),
                   files->records),
            {{"key_index", -1}, {"value_index", -2}});
    all.add("WriteFile", INPUTS(files->scratch, "text"));
    all.add("ShardedFilename", INPUTS("model", 0, 2));
    all.addGraph("SaveV2 MergeV2Checkpoints RestoreV2", [=](Scene& s) {
        const Output keys = s.texts({1}, {"w"});
        const Output slices = s.texts({1}, {""});
        const std::string part = files->scratch + "-part";
        s.prepare(s.b.node("SaveV2", {part, keys, slices, Outputs{s.ints({2}, {1, 2})}}));
        s.prepare(s.b.node("MergeV2Checkpoints", {s.texts({1}, {part}), files->scratch},
                           {{"delete_old_dirs", false}}));
        return s.op("RestoreV2", {files->scratch, keys, slices},
                    {{"dtypes", DTypes{DType::Int32}}});
    });
    all.add("ShardedFilespec", INPUTS("model", 2));
    all.addGraph("Save Restore", [=](Scene& s) {
        const std::string path = files->scratch + "-v1";
        s.prepare(s.b.node("Save", {path, s.texts({1}, {"w"}), Outputs{s.ints({2}, {1, 2})}}));
        return s.op("Restore", {path, "w"}, {{"dt", DType::Int32}});
    });
    all.addGraph("SaveSlices RestoreSlice", [=](Scene& s) {
        const std::string path = files->scratch + "-v1";
        s.prepare(s.b.node("SaveSlices", {path, s.texts({1}, {"w"}), s.texts({1}, {"4 1,2"}),
                                          Outputs{s.ints({2}, {1, 2})}}));
        return s.op("RestoreSlice", {path, "w", "4 2,1"}, {{"dt", DType::Int32}});
    });
    all.add("HistogramSummary", INPUTS("tag", s.reals({4})));
    all.add("ImageSummary", INPUTS("tag", s.floats({1, 2, 2, 3})));
    all.add("AudioSummaryV2", INPUTS("tag", s.floats({1, 4, 2}), 8000.0));
    all.add("TensorSummaryV2", INPUTS("tag", s.reals({2}), ""));
    all.addGraph("ScalarSummary MergeSummary", [](Scene& s) {
        return s.op("MergeSummary", {s.op("ScalarSummary", {"tag", s.reals({})})});
    });
}

void addParsing(Samples& all) {
    all.add("DecodeCSV",
            INPUTS(s.texts({2}, {"1,a", ",b"}), Outputs{s.ints({1}, {7}), s.texts({1}, {""})}));
    all.add("DecodeRaw", INPUTS(s.texts({2}, {"abcd", "efgh"})), {{"out_type", DType::Int16}});
    all.addGraph("SerializeTensor ParseTensor", [](Scene& s) {
        return s.op("ParseTensor", {s.op("SerializeTensor", {s.ints({2}, {1, 2})})[0]},
                    {{"out_type", DType::Int32}});
    });
    // An empty string is an example with no features, so the defaults show.
    const auto fallback = [](Scene& s) { return Outputs{s.ints({2}, {1, 2}, DType::Int64)}; };
    const Operand key = Operand::list({"key"});
    const Operand other = Operand::list({"other"});
    const Operand none = Operand::list({});
    const DTypes sparse{DType::Float32};
    const Shapes dense{PartialShape{2}};
    all.add("ParseExample", INPUTS(s.texts({2}, {"", ""}), none, other, key, fallback(s)),
            {{"sparse_types", sparse}, {"dense_shapes", dense}});
    all.add("ParseSingleExample", INPUTS(s.texts({}, {""}), fallback(s)),
            {{"num_sparse", 1},
             {"sparse_keys", Strings{"other"}},
             {"dense_keys", Strings{"key"}},
             {"sparse_types", sparse},
             {"dense_shapes", dense}});
    all.add("ParseSingleSequenceExample",
            INPUTS(s.texts({}, {""}), other, none, key, none, other, fallback(s), ""),
            {{"context_dense_shapes", dense},
             {"feature_list_dense_types", sparse},
             {"feature_list_dense_shapes", dense}});
}

} // namespace

void addInputSamples(Samples& all) {
    const SharedFiles files = std::make_shared<Files>();
    addDatasets(all, files);
    addDatasetFunctions(all);
    all.addGraph("ExperimentalScanDataset", scanNumbers);
    all.addGraph("ExperimentalGroupByWindowDataset", groupNumbers);
    addReaders(all, files);
    addFiles(all, files);
    addParsing(all);
}

} // namespace flowstep::samples
