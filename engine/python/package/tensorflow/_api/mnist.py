"""MNIST and its like, from IDX files that are on the disk already."""
import collections
import math
import os
from typing import Any, Optional

import numpy as np

from tensorflow._api import dtypes, random_ops
from tensorflow._api.exports import export

HERE = "examples.tutorials.mnist.input_data."
FILES = ["train-images-idx3-ubyte", "train-labels-idx1-ubyte", "t10k-images-idx3-ubyte", "t10k-labels-idx1-ubyte"]
FAKE_COUNT, PIXELS, CLASSES = 10000, 28 * 28, 10
Datasets: Any = export("contrib.learn.datasets.base.")(collections.namedtuple("Datasets", "train validation test"))


def _prepared(images: np.ndarray, labels: np.ndarray, dtype: dtypes.DType, flattens: bool) -> np.ndarray:
    if len(images) != len(labels):
        raise AssertionError(f"There are {len(images)} images, but {len(labels)} labels.")
    if flattens:
        if images.shape[3] != 1:
            raise AssertionError(f"With reshape, images must have 1 channel, not {images.shape[3]}.")
        images = images.reshape(len(images), math.prod(images.shape[1:]))
    return images.astype(np.float32) * np.float32(1 / 255) if dtype == dtypes.float32 else images


@export(HERE)
class DataSet:
    def __init__(self, images: Any, labels: Any, fake_data: bool = False, one_hot: bool = False,
                 dtype: Any = dtypes.float32, reshape: bool = True, seed: Optional[int] = None) -> None:
        graph_seed, op_seed = random_ops.get_seed(seed)
        if graph_seed is not None:
            np.random.seed(graph_seed if seed is None else op_seed)
        if dtypes.as_dtype(dtype) not in (dtypes.uint8, dtypes.float32):
            raise TypeError(f"The images can be uint8 or float32, not {dtypes.as_dtype(dtype).name}.")
        if not fake_data:
            images = _prepared(images, labels, dtypes.as_dtype(dtype), reshape)
        self.images, self.labels, self.one_hot = images, labels, one_hot
        self.num_examples = FAKE_COUNT if fake_data else len(images)
        self.epochs_completed = self._position = 0

    def _shuffle(self) -> None:
        order = np.random.permutation(self.num_examples)
        self.images, self.labels = self.images[order], self.labels[order]

    def _take(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        rows = slice(self._position, self._position + count)
        self._position += count
        return self.images[rows], self.labels[rows]

    def next_batch(self, batch_size: int, fake_data: bool = False, shuffle: bool = True) -> tuple:
        if fake_data:
            label = [1] + [0] * (CLASSES - 1) if self.one_hot else 0
            return [[1] * PIXELS] * batch_size, [label] * batch_size
        if shuffle and self.epochs_completed == self._position == 0:
            self._shuffle()
        left = self.num_examples - self._position
        if batch_size <= left:
            return self._take(batch_size)
        rest = self._take(left)
        self.epochs_completed += 1
        self._position = 0
        if shuffle:
            self._shuffle()
        return tuple(map(np.concatenate, zip(rest, self._take(batch_size - left))))


def _read_idx(path: str) -> np.ndarray:
    import gzip
    import zlib
    print("Extracting", path)
    try:
        with (gzip.open if path.endswith(".gz") else open)(path, "rb") as file:  # type: ignore[operator]
            data = file.read()
        if data[:3] != b"\0\0\x08":
            raise ValueError("it does not start as one")
        return np.frombuffer(data, np.uint8, offset=4 + 4 * data[3]).reshape(np.frombuffer(data, ">u4", data[3], 4))
    except (EOFError, IndexError, ValueError, gzip.BadGzipFile, zlib.error) as error:
        raise ValueError(f"{path} is not a whole IDX file of bytes: {error}") from None


@export(HERE)
def read_data_sets(train_dir: Any, fake_data: bool = False, one_hot: bool = False, dtype: Any = dtypes.float32,
                   reshape: bool = True, validation_size: int = 5000, seed: Optional[int] = None,
                   source_url: Any = "https://storage.googleapis.com/cvdf-datasets/mnist/") -> Any:
    if fake_data:
        return Datasets(*(DataSet([], [], True, one_hot, dtype, seed=seed) for _ in Datasets._fields))
    found = {name: [path for ending in (".gz", "") if os.path.isfile(path := os.path.join(train_dir, name + ending))]
             for name in FILES}
    if missing := [name + ".gz" for name, paths in found.items() if not paths]:
        origin = f"They are at {source_url}. " if source_url else ""
        raise FileNotFoundError(f"Flowstep never downloads. Put {', '.join(missing)} into {os.path.abspath(train_dir)}"
                                f". {origin}Debian's dataset-fashion-mnist has such files.")
    images, labels, test_images, test_labels = (_read_idx(paths[0]) for paths in found.values())
    if not 0 <= validation_size <= len(images):
        raise ValueError(f"validation_size must be between 0 and {len(images)}, not {validation_size}.")
    parts = ((images[validation_size:], labels[validation_size:]), (images[:validation_size], labels[:validation_size]),
             (test_images, test_labels))
    return Datasets(*(DataSet(x[..., None], np.eye(CLASSES)[y] if one_hot else y,
                              dtype=dtype, reshape=reshape, seed=seed) for x, y in parts))


@export("contrib.learn.datasets.base.")
def maybe_download(filename: str, work_directory: Any, source_url: str) -> str:
    path = os.path.join(work_directory, filename)
    if not os.path.exists(path):
        raise FileNotFoundError(f"Flowstep never downloads. Save {source_url} as {os.path.abspath(path)}.")
    return path
