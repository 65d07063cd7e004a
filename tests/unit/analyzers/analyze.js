import { readSource } from '../../../scripts/model-files';
import { loadModel } from '../../../src/analyzers/model/model';
import { riskAnalyzer } from '../../../src/analyzers/risk-analyzer';

export const model = await loadModel(readSource);
export const analyze = (definition) => riskAnalyzer(model)(definition, 'd');
