"""Turning documents into rows of word numbers."""
import collections
import pickle
import re
from typing import Any, Iterable, Iterator

import numpy as np

from tensorflow._api.exports import export

HERE = "contrib.learn.preprocessing."
UNKNOWN = "<UNK>"
# Runs of capitals, capitalised words that another follows at once, or anything else word-like.
WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z][a-z]+(?=[A-Z])|[-'\w]+")


@export(HERE)
def tokenizer(iterator: Iterable[str]) -> Iterator[list[str]]:
    return map(WORD.findall, iterator)


class Vocabulary:
    def __init__(self, words: Iterable[str] = ()) -> None:
        self._reverse_mapping = [UNKNOWN, *words]
        self._mapping = {word: number for number, word in enumerate(self._reverse_mapping)}

    def __len__(self) -> int:
        return len(self._mapping)

    def get(self, category: str) -> int:
        return self._mapping.get(category, 0)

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
        if len(self.vocabulary_) == 1:  # It is fixed by the first fit.
            counts = collections.Counter(word for words in self._tokenize(raw_documents) for word in words)
            frequent = sorted((word for word in counts if counts[word] > self.min_frequency),
                              key=lambda word: (-counts[word], word))
            self.vocabulary_ = Vocabulary(frequent if self.min_frequency else counts)
        return self

    def transform(self, raw_documents: Iterable[str]) -> Iterator[np.ndarray]:
        for words in self._tokenize(raw_documents):
            numbers = [self.vocabulary_.get(word) for word in words[:self.max_document_length]]
            yield np.pad(np.array(numbers, np.int64), (0, self.max_document_length - len(numbers)))

    def fit_transform(self, raw_documents: Any, unused_y: Any = None) -> Iterator[np.ndarray]:
        return self.fit(raw_documents).transform(raw_documents)

    def reverse(self, documents: Iterable[Any]) -> Iterator[str]:
        return (" ".join(map(self.vocabulary_.reverse, numbers)) for numbers in documents)

    def save(self, filename: Any) -> None:
        with open(filename, "wb") as file:
            pickle.dump(self, file)

    @classmethod
    def restore(cls, filename: Any) -> "VocabularyProcessor":
        with open(filename, "rb") as file:
            return pickle.load(file)
