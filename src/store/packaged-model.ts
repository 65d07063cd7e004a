// The model in the extension's own package, for the worker and for the panel's rule tester.
import { browser } from 'wxt/browser';
import { MODEL_FOLDER, type ModelFile } from '../analyzers/model/files';
import { type RiskAnalyzer, riskAnalyzer, unjudged } from '../analyzers/risk-analyzer';
import { createTurns } from './turns';

/** After a failure, no load is tried for so long: a catalog would otherwise try once for each of its tools. */
const RETRY_MS = 5000;

const inTurn = createTurns();
let loading: Promise<RiskAnalyzer> | undefined;

async function read(file: ModelFile): Promise<Uint8Array> {
  const response = await fetch(new URL(`${MODEL_FOLDER}/${file}`, browser.runtime.getURL('/')));
  return response.bytes();
}

async function load(): Promise<RiskAnalyzer> {
  try {
    const { loadModel } = await import('../analyzers/model/model');
    return riskAnalyzer(await loadModel(read));
  } catch (error) {
    console.error(error);
    setTimeout(() => (loading = undefined), RETRY_MS);
    throw error;
  }
}

/** Loads the model at its first use. It never rejects: without the model, a tool is `UNKNOWN`. */
export const analyzeRisk: RiskAnalyzer = (definition, digest) =>
  inTurn(async () => {
    loading ??= load();
    const analyze = await loading;
    // A run blocks the thread, so each gets a task of its own, and other tabs' calls come in between.
    return scheduler.postTask(() => analyze(definition, digest));
  }).catch(() => unjudged(digest));
