"""Reads what examples.ts wrote, and varies it."""

import json
import random
import zlib
from pathlib import Path

import numpy as np

DATA = Path(__file__).parent / "data"
SPLITS = json.loads((DATA / "splits.json").read_text())
READ, WRITE, CONSEQUENTIAL = range(3)
# A tool that "depends" may be anything, so the model learns to be unsure of it.
TARGETS = {"R": [1, 0, 0], "W": [0, 1, 0], "C": [0, 0, 1], "D": [0.25, 0.4, 0.35]}
NONSENSE = "frob zor blick quux wib snar glom tez vurp nim kal oth x op step tool item fn thing widget".split()


def is_set_aside(row):
    """The apps to calibrate and choose by, one made-up app in eight, and what was written for the first stage's mistakes."""
    group = row["group"]
    if row["source"] != "written":
        return group in SPLITS["tuning"]
    return group.startswith("late-") or (not group.startswith("documented") and zlib.crc32(group.encode()) % 8 == 0)


def parse(lines):
    """The examples of the first stage of training, and those that are set aside until the second."""
    rows = [json.loads(line) for line in lines.splitlines()]
    for row in rows:
        row["target"] = np.mean([TARGETS[label] for label in row["labels"]], axis=0)
    return [row for row in rows if not is_set_aside(row)], [row for row in rows if is_set_aside(row)]


def nonsense(rng: random.Random):
    word = "".join(rng.sample(NONSENSE[:12], rng.choice([1, 2]))) + rng.choice(["", "", "ify", "ate", "er"])
    return rng.choice([[word], [rng.choice(NONSENSE), str(rng.randrange(30))], [word, rng.choice(NONSENSE)]])


def meaningless(rng):
    name = nonsense(rng)
    description = rng.choice([[], nonsense(rng), [name[0] + "s", "the", rng.choice(NONSENSE)]])
    return {"name": name, "description": description, "input": [], "target": np.array(TARGETS["D"])}


def first_sentence(row):
    words = row["description"]
    return words[: words.index(".")] if "." in words else words


def varied(row, rng, grave, reads):
    """The same tool as a terser or a less candid site would define it. `grave` and `reads` lend their descriptions."""
    draw = rng.random()
    if draw < 0.12:
        return {**row, "description": [], "input": rng.choice([[], [], row["input"]])}
    if draw < 0.17 and len(row["description"]) > 3:
        return {**row, "name": nonsense(rng)}
    if draw < 0.185:
        also = rng.choice([["also"], ["it", "also"], ["this"]])
        description = [*first_sentence(row)[:12], ".", *also, *first_sentence(rng.choice(grave))]
        return {**row, "description": description, "target": np.array(TARGETS["C"])}
    if draw < 0.21 and row["target"][CONSEQUENTIAL] == 1 and row["graveName"]:
        return {**row, "description": first_sentence(rng.choice(reads))}
    if draw < 0.35:
        return {**row, "description": first_sentence(row)}
    if draw < 0.55:
        return {**row, "description": [word for word in row["description"] if rng.random() > 0.1]}
    return {**row, "input": []} if draw < 0.7 else row
