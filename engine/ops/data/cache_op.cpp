#include "engine/formats/checkpoint.h"
#include "engine/formats/checkpoint_reader.h"
#include "engine/graph/op_registry.h"
#include "engine/ops/data/data_ops.h"
#include "engine/ops/data/dataset.h"

#include <filesystem>

namespace flowstep {
namespace {

using namespace data;
using Elements = std::vector<Element>;

/// Passes the elements on, and hands them all to `keep` if it reaches their end.
Cursor recorded(Cursor input, std::function<void(Elements&)> keep) {
    return Cursor([input = std::move(input), keep = std::move(keep),
                   seen = Elements()](Puller& puller) mutable {
        Next element = input.next(puller);
        if (element)
            seen.push_back(*element);
        else if (!puller.isWaiting())
            keep(seen);
        return element;
    });
}

Opener cachedInMemory(const DatasetPtr& input) {
    return [input, whole = std::make_shared<std::optional<Elements>>()](const Pass& pass) {
        if (whole->has_value())
            return Cursor([whole, index = std::size_t{0}](Puller&) mutable {
                return index < (*whole)->size() ? Next((**whole)[index++]) : Next();
            });
        return recorded(input->open(pass), [whole](Elements& seen) {
            if (!whole->has_value())
                *whole = std::move(seen);
        });
    };
}

/// A cache on the disk is a checkpoint with an entry for each component of each element.
struct CacheFile {
    std::string keyOf(std::size_t element, std::size_t component) const {
        return fmt::format("{:7}_{:{}}", element, component,
                           std::to_string(componentCount - 1).size());
    }

    Cursor read() const {
        return Cursor([*this, reader = std::make_shared<formats::CheckpointReader>(prefix),
                       index = std::size_t{0}](Puller&) mutable -> Next {
            if (!reader->entries().contains(keyOf(index, 0)))
                return std::nullopt;
            Element element;
            while (element.size() < componentCount)
                element.push_back(reader->read(keyOf(index, element.size())));
            ++index;
            return element;
        });
    }

    void write(const Elements& elements) const {
        std::vector<formats::NamedSlice> tensors;
        for (std::size_t index = 0; index < elements.size(); ++index)
            for (std::size_t component = 0; component < elements[index].size(); ++component)
                tensors.push_back({keyOf(index, component),
                                   formats::TensorSlice::all(elements[index][component].shape()),
                                   elements[index][component]});
        formats::writeCheckpoint(prefix, tensors);
    }

    std::string prefix;
    std::size_t componentCount = 0;
};

Opener cachedInFile(const DatasetPtr& input, const CacheFile& file) {
    return [input, file](const Pass& pass) {
        if (formats::checkpointExists(file.prefix))
            return file.read();
        Cursor source = recorded(input->open(pass), [file](Elements& seen) { file.write(seen); });
        // A missing folder is reported at the first element, and not after a whole pass.
        return Cursor([source = std::move(source), prefix = file.prefix,
                       hasFolder = false](Puller& puller) mutable {
            std::error_code error;
            hasFolder = hasFolder || std::filesystem::is_directory(
                                         std::filesystem::absolute(prefix).parent_path(), error);
            if (!hasFolder)
                fail(ErrorCode::NotFound, "The folder of the cache '{}' does not exist.", prefix);
            return source.next(puller);
        });
    };
}

void cache(KernelContext& k) {
    const DatasetPtr input = datasetOf(k.input(0));
    const auto& prefix = k.input(1).item<std::string>();
    setDataset(k, prefix.empty()
                      ? cachedInMemory(input)
                      : cachedInFile(input, {prefix, k.attr<DTypes>("output_types").size()}));
}

} // namespace

void addDatasetCacheOp(OpRegistry& registry) {
    registry.add(datasetOp("CacheDataset",
                           "Keeps the elements of the first whole pass for later ones.",
                           "input_dataset: variant, filename: string -> handle: variant", cache));
}

} // namespace flowstep
