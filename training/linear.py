"""A logistic regression on words and pairs of words."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from examples import first_sentence

WEIGHTS = {"site": 3, "written": 1, "server": 0.7, "composed": 0.3}
# By part: the name, the opening of the description, both together, the whole description, the input.
SCALES = {"n": 1, "o": 0.7, "w": 0.6, "d": 0.35, "i": 0.4}


def pairs(words):
    return [f"{first} {second}" for first, second in zip(words, words[1:])]


def features_of(row):
    """src/analyzers/model/linear.ts must find the same features."""
    name, description = row["name"], row["description"]
    parts = {
        "n": [*name, *pairs(["^", *name, "$"])],
        "o": [*description[:4], *pairs(["^", *description[:2]])],
        "w": [*name, *first_sentence(row)],
        "d": [*description, *pairs(description)],
        "i": row["input"],
    }
    return list({f"{part}:{word}" for part, words in parts.items() for word in words})


class Linear:
    def __init__(self, rows):
        self.words = CountVectorizer(analyzer=features_of, min_df=3).fit(rows)
        self.scales = np.array([SCALES[name[0]] for name in self.words.get_feature_names_out()])
        # A soft target is one weighted example for each class.
        cases = [(row, label, share * WEIGHTS[row["source"]]) for row in rows for label, share in enumerate(row["target"]) if share]
        examples, labels, weights = zip(*cases)
        self.regression = LogisticRegression(max_iter=300).fit(self.matrix(examples), labels, weights)

    def matrix(self, rows):
        return self.words.transform(rows).multiply(self.scales).tocsr()

    def logits(self, rows):
        return self.regression.decision_function(self.matrix(rows))
