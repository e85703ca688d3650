#!/usr/bin/env python3
"""Fit the weights in src/similarity/evidence.rs.

    fit_events.py target/release/tidemark gva.csv.gz

Only documents from before 2016 are used. They are also cut short, lower-cased and thinned out, so
that the weights suit headlines, chat and small collections too.
"""

import argparse
import io
import subprocess
import tempfile
from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

FIRST_HIDDEN_DATE = "2016"
VARIANT_WEIGHT = 0.1


def variants(documents: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, float]]:
    yield documents, 1.0
    text = documents["text"]
    for changed in (text.str.split("\n").str[0], text.str[:400], text.str.lower()):
        yield documents.assign(text=changed), VARIANT_WEIGHT
    for _, year in documents.groupby(documents["date"].str[:4]):
        yield year, VARIANT_WEIGHT
    for _, month in documents.groupby(documents["date"].str[:7]):
        yield month, VARIANT_WEIGHT


def compared_pairs(program: str, documents: pd.DataFrame) -> pd.DataFrame:
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        documents.to_csv(file.name, index=False)
        printed = subprocess.run([program, "events", "--pairs", file.name], capture_output=True, check=True)
    pairs = pd.read_csv(io.BytesIO(printed.stdout))
    labels = documents["label"].to_numpy()
    is_one_event = labels[pairs.pop("earlier") - 1] == labels[pairs.pop("later") - 1]
    return pairs.drop(columns="chance").assign(is_one_event=is_one_event)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("corpus")
    arguments = parser.parse_args()
    documents = pd.read_csv(arguments.corpus, dtype=str)
    documents = documents[documents["date"] < FIRST_HIDDEN_DATE]
    pairs = pd.concat(
        compared_pairs(arguments.program, variant).assign(weight=weight) for variant, weight in variants(documents)
    )
    is_one_event, weights = pairs.pop("is_one_event"), pairs.pop("weight")
    model = LogisticRegression(C=30, solver="newton-cholesky").fit(pairs, is_one_event, sample_weight=weights)
    print("WEIGHTS", np.round(model.coef_[0], 2).tolist(), "for", list(pairs.columns))
    print("INTERCEPT", round(float(model.intercept_[0]), 2))


if __name__ == "__main__":
    main()
