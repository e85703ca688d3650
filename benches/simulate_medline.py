#!/usr/bin/env python3
"""Write a CSV of the shape of the paper's MedLine: 7 classes, 16 years and a Zipf vocabulary."""

import argparse
import sys

import numpy as np

WORDS, CLASSES, YEARS, TERMS = 100, 7, 16, 500_000
FIRST_YEAR = 1970
# The share of a document's words that belong to its class, and the ranks from which they come.
ON_TOPIC = 0.04
TOPICAL = range(100, 20_100)
# The ranks by which a class's favourite words move on each year.
YEARLY_SHIFT = 12
BATCH = 10_000


def spelled(rank: int) -> str:
    """Commoner words are shorter, and none is a stop word or has a suffix to lose."""
    syllables = [consonant + vowel for consonant in "bdfghjklmnprstvz" for vowel in "aiou"]
    word = "q"
    while rank:
        rank, digit = divmod(rank, len(syllables))
        word = syllables[digit] + word
    return word + "u"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=871_454, help="the paper's 861,454, and 10,000 more")
    documents = parser.parse_args().documents
    random = np.random.default_rng(1)
    vocabulary = np.array([spelled(rank) for rank in range(TERMS)], dtype=object)
    zipf = np.cumsum(1 / np.arange(1, TERMS + 1))
    favourites = np.stack([random.permutation(TOPICAL) for _ in range(CLASSES)])
    sizes = 1 / np.arange(1, CLASSES + 1)
    print("id,date,label,text")
    for first in range(0, documents, BATCH):
        numbers = np.arange(first, min(first + BATCH, documents))
        shape, years = (len(numbers), WORDS), numbers * YEARS // documents
        classes = random.choice(CLASSES, len(numbers), p=sizes / sizes.sum())
        general = np.searchsorted(zipf, random.random(shape) * zipf[-1])
        places = random.geometric(0.01, shape) + YEARLY_SHIFT * years[:, None]
        ranks = np.where(random.random(shape) < ON_TOPIC, favourites[classes[:, None], places], general)
        sys.stdout.writelines(
            f"{number},{FIRST_YEAR + year},class {label + 1},{' '.join(words)}\n"
            for number, year, label, words in zip(numbers, years, classes, vocabulary[ranks].tolist(), strict=True)
        )


if __name__ == "__main__":
    main()
