#include "engine/graph/op_registry.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/data/dataset.h"
#include "engine/ops/io/record_sources.h"

#include <filesystem>
#include <utility>

namespace flowstep {
namespace {

using namespace data;

/// Each pass has its own copy of `step`.
void setSource(KernelContext& k, const Cursor::Step& step) {
    setDataset(k, [step](const Pass&) { return Cursor(step); });
}

void fromTensors(KernelContext& k) {
    setSource(k, [element = Next(inputsFrom(k, 0, k.inputCount()))](Puller&) mutable {
        return std::exchange(element, std::nullopt);
    });
}

void fromSlices(KernelContext& k) {
    const Element whole = inputsFrom(k, 0, k.inputCount());
    require(!whole.empty(), "It needs a tensor to slice.");
    for (const Tensor& tensor : whole)
        require(tensor.rank() > 0 && tensor.dim(0) == whole.front().dim(0),
                "Each component needs one row per element, but their shapes are {} and {}.",
                whole.front().shape(), tensor.shape());
    setSource(k, [whole, row = std::int64_t{0}](Puller&) mutable -> Next {
        if (row == whole.front().dim(0))
            return std::nullopt;
        Element element;
        for (const Tensor& tensor : whole)
            element.push_back(tensor.row(row));
        ++row;
        return element;
    });
}

void range(KernelContext& k) {
    const std::int64_t stop = k.input(1).toInt();
    const std::int64_t step = k.input(2).toInt();
    require(step != 0, "The step of a range cannot be 0.");
    setSource(k, [=, next = k.input(0).toInt()](Puller&) mutable -> Next {
        if (step > 0 ? next >= stop : next <= stop)
            return std::nullopt;
        const std::int64_t value = next;
        if (__builtin_add_overflow(value, step, &next))
            next = stop;
        return Element{Tensor::scalar(value)};
    });
}

/// The records of the files that input 0 names.
void setFiles(KernelContext& k, int bufferSizeInput,
              const std::function<RecordSource(const std::string&)>& open) {
    require(k.input(0).rank() <= 1, "Give one file name or a list of them, not the shape {}.",
            k.input(0).shape());
    require(k.input(bufferSizeInput).toInt() >= 0, "The buffer_size cannot be negative.");
    setDataset(k, [open, paths = k.input(0)](const Pass& pass) {
        return Cursor([open, paths, iterator = pass.iterator, opened = 0, hasGiven = false,
                       current = RecordSource()](Puller&) mutable -> Next {
            while (current || opened < paths.size()) {
                if (!current) {
                    current = open(paths.values<std::string>()[opened]);
                    ++opened;
                }
                // A damaged file is given up, so that the next call goes on with the next one.
                RecordSource source = std::exchange(current, nullptr);
                std::optional<Record> record = source();
                if (!std::exchange(hasGiven, hasGiven || record))
                    iterator->firstReads.emplace_back(paths.values<std::string>()[opened - 1],
                                                      hasGiven);
                if (record) {
                    current = std::move(source);
                    return Element{Tensor::scalar(std::move(record->value))};
                }
            }
            return std::nullopt;
        });
    });
}

formats::Compression compressionAt(const KernelContext& k, int input) {
    return formats::compressionNamed(k.input(input).item<std::string>());
}

/// TensorFlow's dataset, unlike its reader, also drops the carriage returns within a line.
RecordSource withoutCarriageReturns(RecordSource lines) {
    return [lines = std::move(lines)] {
        std::optional<Record> line = lines();
        if (line)
            std::erase(line->value, '\r');
        return line;
    };
}

void fromTextFiles(KernelContext& k) {
    setFiles(k, 2, [how = compressionAt(k, 1)](const auto& path) {
        return withoutCarriageReturns(textLines(path, how));
    });
}

void fromRecordFiles(KernelContext& k) {
    setFiles(k, 2, [how = compressionAt(k, 1)](const auto& path) { return tfRecords(path, how); });
}

void fromFixedFiles(KernelContext& k) {
    const FixedLayout layout{k.input(1).toInt(), k.input(2).toInt(), k.input(3).toInt()};
    layout.validate();
    setFiles(
        k, 4,
        [layout, how = k.inputCount() > 5 ? compressionAt(k, 5)
                                          : formats::Compression::None](const std::string& path) {
            RecordSource source = fixedRecords(path, how, layout);
            if (how == formats::Compression::None) {
                const std::int64_t body =
                    static_cast<std::int64_t>(std::filesystem::file_size(path)) -
                    layout.headerBytes - layout.footerBytes;
                require(
                    body >= 0 && body % layout.recordBytes == 0,
                    "The {} bytes between the header and the footer of '{}' are no whole number of "
                    "records of {}.",
                    body, path, layout.recordBytes);
            }
            return source;
        });
}

} // namespace

void addDatasetSourceOps(OpRegistry& registry) {
    constexpr std::string_view tensors = "components: Toutput_types -> handle: variant";
    constexpr std::string_view typed =
        "Toutput_types: list(type) >= 1; output_shapes: list(shape) >= 1";
    constexpr std::string_view files =
        "filenames: string, compression_type: string, buffer_size: int64 -> handle: variant";
    registry.add(datasetOp("TensorDataset", "A dataset whose one element is its inputs.", tensors,
                           fromTensors, typed));
    registry.add(datasetOp("TensorSliceDataset", "A dataset of the rows of its inputs.", tensors,
                           fromSlices, typed));
    registry.add(datasetOp("RangeDataset", "A dataset of evenly spaced whole numbers.",
                           "start: int64, stop: int64, step: int64 -> handle: variant", range));
    registry.add(datasetOp("TextLineDataset", "A dataset of the lines of text files.", files,
                           fromTextFiles, {}));
    registry.add(datasetOp("TFRecordDataset", "A dataset of the records of TFRecord files.", files,
                           fromRecordFiles, {}));
    registry.add(datasetOp(
        "FixedLengthRecordDatasetV2", "A dataset that cuts files into records of one length.",
        "filenames: string, header_bytes: int64, record_bytes: int64, footer_bytes: int64, "
        "buffer_size: int64, compression_type: string -> handle: variant",
        fromFixedFiles, {}));
    registry.add(datasetOp(
        "FixedLengthRecordDataset", "A dataset that cuts files into records of one length.",
        "filenames: string, header_bytes: int64, record_bytes: int64, footer_bytes: int64, "
        "buffer_size: int64 -> handle: variant",
        fromFixedFiles, {}));
}

} // namespace flowstep
