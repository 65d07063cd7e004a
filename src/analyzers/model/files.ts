/** The folder of the model, in the repository and in the extension. */
export const MODEL_FOLDER = 'model';

/** What training writes. */
export const TRAINED_FILES = [
  'calibration.json',
  'encoder.onnx',
  'glossary.tsv',
  'linear.json',
  'tokenizer.json',
] as const;

/** The build adds ONNX Runtime from its npm package. */
export type ModelFile = (typeof TRAINED_FILES)[number] | 'runtime.wasm';
