import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import type { Logits } from './linear';
import type { Summary } from './summary';

/** training/encoder.py must read a tool in the same way. */
const MOST_WORDS = { description: 28, input: 6 };
const MOST_TOKENS = 48;

function textOf({ name, description, input }: Summary): string {
  const fields = input.slice(0, MOST_WORDS.input);
  return [...name, ':', ...description.slice(0, MOST_WORDS.description), ';', ...fields].join(' ');
}

/** Starts the fine-tuned MiniLM. The extension and the command run the same WebAssembly, so their answers are equal. */
export async function startEncoder(runtime: Uint8Array, weights: Uint8Array, vocabulary: object) {
  // A service worker can start no threads.
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = runtime;
  // The graph is already fused, and optimising it again would only delay the first call.
  const session = await InferenceSession.create(weights, { graphOptimizationLevel: 'disabled' });
  env.wasm.wasmBinary = undefined;
  const tokenizer = new Tokenizer(vocabulary, {});

  return async (summary: Summary): Promise<Logits> => {
    const { ids } = tokenizer.encode(textOf(summary));
    const tokens = Int32Array.from([...ids.slice(0, -1).slice(0, MOST_TOKENS - 1), ...ids.slice(-1)]);
    const { logits } = await session.run({ tokens: new Tensor(tokens, [1, tokens.length]) });
    return Array.from(logits?.data as Float32Array);
  };
}
