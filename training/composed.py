"""Makes terse tools of a verb and a thing. Real definitions are too wordy to teach what a bare name means."""

import random

import numpy as np

from examples import DATA, TARGETS, nonsense

COUNT = 8000
READING = [verb.split() for verb in "get, list, search, find, show, view, fetch, look up, count".split(", ")]
# Sites put their own name, or that of a section, before a tool's.
PREFIXES = "app shop store site booking checkout account admin portal ui page web crm my".split()
SECRETS = {"password", "pin", "secret", "key", "token", "codes", "phrase", "number", "variable"}


def third_person(verb):
    return [first + ("es" if first.endswith(("ch", "sh", "ss", "o")) else "s") for first in verb[:1]] + verb[1:]


def composed():
    rng = random.Random(0)
    lines = [line.split("|") for line in (DATA / "model-written/late-phrases.txt").read_text().splitlines()[1:]]
    lines = [(label, *([each.split() for each in part.split(", ")] for part in parts)) for label, *parts in lines]

    def deed(labels):
        choices = [line for line in lines if line[0] in labels]
        label, verbs, things = rng.choices(choices, [(len(line[1]) * len(line[2])) ** 0.6 for line in choices])[0]
        return label, rng.choice(verbs), rng.choice(things)

    def tool():
        label, verb, thing = deed(rng.choice(["R", "W", "C", "WC"]))
        # The verb decides: whatever can be paid, booked or deleted can also be looked at.
        if label != "R" and thing and not SECRETS & set(thing) and rng.random() < 0.12:
            label, verb = "R", rng.choice(READING)
        # German and Japanese put the verb last, as names such as `orders.list` do.
        name = [*thing, *verb] if rng.random() < 0.25 else [*verb, *thing]
        description = [*rng.choice([verb, third_person(verb)]), *rng.choice([["the"], ["a"], []]), *thing]
        if rng.random() < 0.15:
            name = [rng.choice(PREFIXES), *name]
        if label == "C" and rng.random() < 0.15:
            _, first, other = deed("RW")
            name = description = [*first, *rng.choice([other, []]), rng.choice(["and", "then"]), *verb, *thing]
        forms = [(name, []), (name, []), (name, description), (name, name), (verb or name, description)]
        name, description = rng.choice([*forms, (nonsense(rng), description), (nonsense(rng), name)])
        row = {"name": name, "description": description, "input": [], "target": np.array(TARGETS[label])}
        return {**row, "source": "composed", "group": "composed", "easy": False, "graveName": False}

    return [tool() for _ in range(COUNT)]
