import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { MODEL_FOLDER, type ModelFile } from '../src/analyzers/model/files';

/** Where a file of the model lies in the repository, before any build. */
export function sourceOf(file: ModelFile | 'NOTICE.txt'): string {
  return file === 'runtime.wasm'
    ? createRequire(import.meta.url).resolve('onnxruntime-web/ort-wasm-simd-threaded.wasm')
    : fileURLToPath(new URL(`../${MODEL_FOLDER}/${file}`, import.meta.url));
}

export const readSource = (file: ModelFile) => readFile(sourceOf(file));
