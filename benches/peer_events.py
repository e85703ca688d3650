#!/usr/bin/env python3
"""Cluster a corpus with scikit-learn's TF-IDF, cosines and one SciPy average link, and time it."""

import argparse
import json
import time

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_similarity

LEAST_COSINE = 0.3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    corpus = parser.parse_args().corpus
    start = time.perf_counter()
    texts = pd.read_csv(corpus, dtype=str, keep_default_na=False)["text"]
    read = time.perf_counter()
    vectors = TfidfVectorizer(sublinear_tf=True, dtype=np.float32).fit_transform(texts)
    distances = squareform(np.clip(1 - cosine_similarity(vectors), 0, None), checks=False)
    events = fcluster(linkage(distances, "average"), 1 - LEAST_COSINE, "distance")
    end = time.perf_counter()
    print(json.dumps({"cluster_s": end - read, "whole_s": end - start, "events": int(events.max())}))


if __name__ == "__main__":
    main()
