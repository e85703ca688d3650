#!/usr/bin/env python3
"""Write part of a corpus, or the corpus with its last labels removed."""

import argparse

import pandas as pd


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("target")
    parser.add_argument("--every", type=int, default=1, help="keep one document in this many")
    parser.add_argument("--unlabel", type=int, default=0, help="remove this many labels, or a tenth if that is fewer")
    args = parser.parse_args()
    corpus = pd.read_csv(args.corpus, dtype=str, keep_default_na=False)[:: args.every].copy()
    labelled = len(corpus) - min(args.unlabel, len(corpus) // 10)
    corpus.loc[corpus.index[labelled:], "label"] = ""
    corpus.to_csv(args.target, index=False)


if __name__ == "__main__":
    main()
