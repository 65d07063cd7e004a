"""Trains the model, and writes the files that the product loads. See README.md."""

import argparse
import json
import subprocess
import zlib
from pathlib import Path

import numpy as np
import torch
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

import encoder
import examples
import export
import glossary
from composed import composed
from linear import Linear

ROOT = Path(__file__).parent.parent
# The linear model answers alone above this chance, which spares the encoder about half of all tools.
ALONE = 0.985


def mark_easy(rows):
    """Marks what a linear model gets right without having seen its app."""
    folds = [zlib.crc32(row["group"].encode()) % 3 for row in rows]
    for fold in range(3):
        inside, outside = ([row for row, at in zip(rows, folds) if (at == fold) == side] for side in [True, False])
        for row, chances in zip(inside, softmax(Linear(outside).logits(inside), 1)):
            row["easy"] = chances @ row["target"] > 0.95


def calibration_of(by_encoder, by_words, rows):
    """The weights of the two models under which the labels of unseen apps are likeliest."""
    targets = np.array([row["target"] for row in rows])

    def loss(weights):
        return -(targets * log_softmax(weights[0] * by_encoder + weights[1] * by_words, 1)).sum(1).mean()

    weights = minimize(loss, [0.5, 0.5]).x.round(2)
    return {"encoder": weights[0], "linear": weights[1], "alone": ALONE}


def finish(model, rows, aside, out):
    """Calibrates on what was set aside. Apps of the real kind are scarce, so then the model learns those too."""
    unseen = [row for row in aside if not row["group"].startswith("late-")]
    calibration = calibration_of(model.logits(unseen), Linear(rows).logits(unseen), unseen)
    (out / "calibration.json").write_text(json.dumps(calibration, indent=2) + "\n")
    rows = rows + aside
    mark_easy(rows)
    rows += composed()
    encoder.train(model, rows, epochs=2, rate=8e-5, seed=1)
    export.write_encoder(model, rows, out)
    export.write_linear(Linear(rows), out)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public data")
    parser.add_argument("--out", type=Path, default=ROOT / "model")
    arguments = parser.parse_args()
    data, out = arguments.data.resolve(), arguments.out.resolve()
    torch.set_num_threads(1)
    torch.manual_seed(0)

    model = encoder.Encoder()
    glossary.write_glossary(model.tokenizer.get_vocab(), out)
    lines = subprocess.check_output(["npx", "jiti", "training/examples.ts", data, out], cwd=ROOT, text=True)
    rows, aside = examples.parse(lines)
    mark_easy(rows)
    encoder.train(model, rows, epochs=5, rate=1.5e-4)
    finish(model, rows, aside, out)


if __name__ == "__main__":
    main()
