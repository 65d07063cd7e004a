"""Writes the files that the product loads. The graph is spelt out, with ONNX Runtime's fused operators, because a
traced one has ten times the nodes and the runtime would optimise it anew at each start."""

import json
import re

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from encoder import MOST_TOKENS

# Embeddings take four bits a number, with a scale for each block of this many.
BLOCK = 128
VOCABULARY = 24_000


def four_bit(table):
    """The signed steps and their scales. Clipping the largest few numbers of a block serves the rest."""
    blocks = table.reshape(len(table), -1, BLOCK)
    scales = (blocks.std(-1, keepdims=True) * 0.35).astype(np.float32)
    return np.clip(np.round(blocks / scales), -8, 7).reshape(table.shape).astype(np.int8), scales[..., 0]


class Graph:
    def __init__(self):
        self.nodes, self.weights = [], []

    def constant(self, array):
        self.weights.append(numpy_helper.from_array(np.asarray(array), f"w{len(self.weights)}"))
        return self.weights[-1].name

    def add(self, operator, *inputs, output=None, **attributes):
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        domain, _, operator = operator.rpartition(".")
        output = output or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def dense(self, states, weight, bias):
        """Eight bits a weight, with a scale for each output."""
        scales = np.abs(weight).max(1) / 127
        steps = np.round(weight.T / scales).astype(np.int8)
        return self.add("com.microsoft.DynamicQuantizeMatMul", states, steps, scales, "", bias)


def onnx_model(encoder, kept):
    weights = {name: tensor.numpy() for name, tensor in encoder.state_dict().items()}
    config, graph = encoder.bert.config, Graph()

    def part(name):
        return weights[f"{name}.weight"], weights[f"{name}.bias"]

    def normed(states, skipped, name):
        return graph.add("com.microsoft.SkipLayerNormalization", states, skipped, *part(name), epsilon=config.layer_norm_eps)

    steps, scales = four_bit(weights["bert.embeddings.word_embeddings.weight"][kept])
    nibbles = steps.reshape(-1, 2).astype(np.uint8) & 15
    packed = (nibbles[:, 0] | nibbles[:, 1] << 4).tobytes()
    graph.weights.append(helper.make_tensor("words", TensorProto.INT4, steps.shape, packed, raw=True))
    words = graph.add("com.microsoft.GatherBlockQuantized", "words", "tokens", scales, block_size=BLOCK)
    places = weights["bert.embeddings.position_embeddings.weight"][:MOST_TOKENS] + weights["bert.embeddings.token_type_embeddings.weight"][0]
    places = graph.add("Slice", places[None], [0], graph.add("Shape", "tokens", start=1), [1])
    states = normed(words, places, "bert.embeddings.LayerNorm")
    for depth in range(len(encoder.bert.encoder.layer)):
        layer = f"bert.encoder.layer.{depth}"
        heads = [graph.dense(states, *part(f"{layer}.attention.self.{name}")) for name in ["query", "key", "value"]]
        attended = graph.add("com.microsoft.MultiHeadAttention", *heads, num_heads=config.num_attention_heads)
        attended = graph.dense(attended, *part(f"{layer}.attention.output.dense"))
        states = normed(attended, states, f"{layer}.attention.output.LayerNorm")
        wide = graph.add("com.microsoft.Gelu", graph.dense(states, *part(f"{layer}.intermediate.dense")))
        states = normed(graph.dense(wide, *part(f"{layer}.output.dense")), states, f"{layer}.output.LayerNorm")
    graph.add("Gemm", graph.add("ReduceMean", states, [1], keepdims=0), *part("head"), transB=1, output="logits")

    tokens = helper.make_tensor_value_info("tokens", TensorProto.INT32, [1, "length"])
    logits = helper.make_tensor_value_info("logits", TensorProto.FLOAT, [1, 3])
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    whole = helper.make_graph(graph.nodes, "risk", [tokens], [logits], graph.weights)
    return helper.make_model(whole, opset_imports=opsets, ir_version=10)


def write_encoder(encoder, rows, folder):
    """Keeps the tokens that the examples use, and then the commonest words."""
    tokenizer = json.loads(encoder.tokenizer.backend_tokenizer.to_str())
    vocabulary = tokenizer["model"]["vocab"]
    used = {token for tokens in encoder.tokens(rows) for token in tokens} | set(encoder.tokenizer.all_special_ids)
    used |= {at for piece, at in vocabulary.items() if re.fullmatch("(##)?[a-z0-9]", piece)}
    others = sorted(at for piece, at in vocabulary.items() if at not in used and re.fullmatch("(##)?[a-z]+", piece))
    kept = sorted([*used, *others[: VOCABULARY - len(used)]])
    renumbered = {old: new for new, old in enumerate(kept)}
    tokenizer["model"]["vocab"] = {piece: renumbered[at] for piece, at in vocabulary.items() if at in renumbered}
    tokenizer.update(added_tokens=[], padding=None, truncation=None)
    for token in tokenizer["post_processor"]["special_tokens"].values():
        token["ids"] = [renumbered[at] for at in token["ids"]]
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer, ensure_ascii=False, separators=(",", ":")))
    onnx.save(onnx_model(encoder, kept), folder / "encoder.onnx")


def write_linear(linear, folder):
    """In hundredths, and against READ. A feature that hardly counts is left out."""
    regression = linear.regression
    weights = np.column_stack([regression.intercept_, regression.coef_ * linear.scales])
    steps = np.round((weights[1:] - weights[0]).T * 100).astype(int)
    names = ["bias", *linear.words.get_feature_names_out()]
    kept = {name: pair.tolist() for name, pair in zip(names, steps) if np.abs(pair).max() >= 2}
    (folder / "linear.json").write_text(json.dumps(kept, ensure_ascii=False, separators=(",", ":")))
