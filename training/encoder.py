"""Fine-tunes MiniLM to tell reads, writes and consequential tools apart."""

import random
import sys
import time

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup

from examples import CONSEQUENTIAL, READ, meaningless, varied

BASE = "sentence-transformers/all-MiniLM-L6-v2"
# src/analyzers/model/encoder.ts must read a tool in the same way.
MOST_WORDS = {"description": 28, "input": 6}
MOST_TOKENS = 48
BATCH = 32


def text_of(row):
    description, fields = row["description"][: MOST_WORDS["description"]], row["input"][: MOST_WORDS["input"]]
    return " ".join([*row["name"], ":", *description, ";", *fields])


class Encoder(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(BASE)
        self.bert = AutoModel.from_pretrained(
            BASE, add_pooling_layer=False, hidden_dropout_prob=0, attention_probs_dropout_prob=0
        )
        self.bert.embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(self.bert.config.hidden_size, 3)

    def tokens(self, rows):
        return self.tokenizer([text_of(row) for row in rows], truncation=True, max_length=MOST_TOKENS)["input_ids"]

    def forward(self, tokens):
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(each) for each in tokens], batch_first=True)
        mask = ids != 0
        states = self.bert(input_ids=ids, attention_mask=mask).last_hidden_state
        return self.head((states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True))

    @torch.no_grad()
    def logits(self, rows):
        tokens = self.tokens(rows)
        logits = np.zeros((len(rows), 3))
        for batch in batches(tokens):
            logits[batch] = self([tokens[at] for at in batch]).numpy()
        return logits


def batches(tokens, rng=None):
    """Batches of nearly one length, since padding costs as much as text."""
    order = sorted(range(len(tokens)), key=lambda at: len(tokens[at]) + (rng.uniform(0, 4) if rng else 0))
    found = [order[at : at + BATCH] for at in range(0, len(order), BATCH)]
    return rng.sample(found, len(found)) if rng else found


def share_of(row):
    """How often an example comes in one epoch: more if it is a site's, less if words alone settle it."""
    if row["source"] == "site" or row["group"].startswith("documented"):
        return 1 if row["target"][READ] == 1 else 3
    if not row["easy"]:
        return 2 if row["group"].startswith("late-") else 1
    return 0.5 if row["source"] == "written" else 0.15


def epoch_of(rows, rng):
    # These open with a verb such as "deletes", which can follow "also".
    told = [row for row in rows if len(row["description"]) > 2 and row["description"][0].endswith("s")]
    grave, reads = ([row for row in told if row["target"][label] == 1] for label in [CONSEQUENTIAL, READ])
    drawn = [row for row in rows for _ in range(int(share_of(row) + rng.random()))]
    drawn = [row if row["source"] == "composed" else varied(row, rng, grave, reads) for row in drawn]
    return drawn + [meaningless(rng) for _ in range(len(drawn) // 100)]


def train(model, rows, epochs, rate, seed=0):
    rng = random.Random(seed)
    groups = [{"params": model.head.parameters(), "lr": 1e-3}]
    for depth, layer in enumerate(reversed(model.bert.encoder.layer)):
        groups.append({"params": layer.parameters(), "lr": rate * 0.9**depth})
    optimizer = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    plan = [epoch_of(rows, rng) for _ in range(epochs)]
    steps = sum(-(-len(epoch) // BATCH) for epoch in plan)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 15, steps)
    for epoch in plan:
        started, losses, tokens = time.time(), [], model.tokens(epoch)
        targets = torch.tensor(np.array([row["target"] for row in epoch]), dtype=torch.float32)
        for batch in batches(tokens, rng):
            logits = model([tokens[at] for at in batch])
            loss = torch.nn.functional.cross_entropy(logits, targets[batch], label_smoothing=0.02)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
            losses.append(loss.item())
        print(f"{len(epoch)} examples, loss {np.mean(losses):.3f}, {time.time() - started:.0f} s", file=sys.stderr)
