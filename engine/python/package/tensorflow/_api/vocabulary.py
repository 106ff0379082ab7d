"""Turning documents into rows of word numbers."""
import itertools
import pickle
import re
from typing import Any, Iterable, Iterator

import numpy as np

from tensorflow._api import gfile
from tensorflow._api.exports import export

HERE = "contrib.learn.preprocessing."
UNKNOWN = "<UNK>"
# Runs of capitals, capitalised words that another follows at once, or anything else word-like.
WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z][a-z]+(?=[A-Z])|[-'\w]+")


@export(HERE)
def tokenizer(iterator: Iterable[str]) -> Iterator[list[str]]:
    return map(WORD.findall, iterator)


class Vocabulary:
    """Until it is frozen, each new word gets the next number. After that, new words get 0."""
    _is_frozen = True  # For a saved one that does not say.

    def __init__(self) -> None:
        self._freq: dict[str, int] = {}
        self._is_frozen = False
        self._number([])

    def _number(self, words: Iterable[str]) -> None:
        self._reverse_mapping = [UNKNOWN, *words]
        self._mapping = {word: number for number, word in enumerate(self._reverse_mapping)}

    def __len__(self) -> int:
        return len(self._mapping)

    def freeze(self, freeze: bool = True) -> None:
        self._is_frozen = freeze

    def get(self, category: str) -> int:
        if category not in self._mapping and not self._is_frozen:
            self._mapping[category] = len(self._mapping)
            self._reverse_mapping.append(category)
        return self._mapping.get(category, 0)

    def add(self, category: str, count: int = 1) -> None:
        if self.get(category) > 0:
            self._freq[category] = self._freq.get(category, 0) + count

    def trim(self, min_frequency: int, max_frequency: int = -1) -> None:
        """Keeps the words whose counts lie between the bounds, and numbers them from the most frequent."""
        ranked = sorted(self._freq.items(), key=lambda item: (-item[1], item[0]))
        self._freq = {word: count for word, count in ranked if count > min_frequency and not 0 < max_frequency <= count}
        self._number(self._freq)

    def reverse(self, class_id: int) -> str:
        return self._reverse_mapping[class_id]


@export(HERE)
class VocabularyProcessor:
    def __init__(self, max_document_length: int, min_frequency: int = 0, vocabulary: Any = None,
                 tokenizer_fn: Any = None) -> None:
        self.max_document_length, self.min_frequency = max_document_length, min_frequency
        self.vocabulary_ = vocabulary or Vocabulary()
        self._tokenize = tokenizer_fn or tokenizer

    def fit(self, raw_documents: Iterable[str], unused_y: Any = None) -> "VocabularyProcessor":
        for words in self._tokenize(raw_documents):
            for word in words:
                self.vocabulary_.add(word)
        if self.min_frequency > 0:
            self.vocabulary_.trim(self.min_frequency)
        self.vocabulary_.freeze()
        return self

    def transform(self, raw_documents: Iterable[str]) -> Iterator[np.ndarray]:
        for words in self._tokenize(raw_documents):
            numbers = [self.vocabulary_.get(word) for word in itertools.islice(words, self.max_document_length)]
            yield np.pad(np.array(numbers, np.int64), (0, self.max_document_length - len(numbers)))

    def fit_transform(self, raw_documents: Any, unused_y: Any = None) -> Iterator[np.ndarray]:
        return self.fit(raw_documents).transform(raw_documents)

    def reverse(self, documents: Iterable[Any]) -> Iterator[str]:
        return (" ".join(map(self.vocabulary_.reverse, numbers)) for numbers in documents)

    def save(self, filename: Any) -> None:
        with gfile.GFile(filename, "wb") as file:
            file.write(pickle.dumps(self))

    @classmethod
    def restore(cls, filename: Any) -> "VocabularyProcessor":
        with gfile.GFile(filename, "rb") as file:
            return pickle.loads(file.read())
