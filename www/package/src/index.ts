/// <reference lib="esnext.disposable" preserve="true" />

import { Classifier, type ClassifyOptions } from './classifier.js';
import type { Answer } from './results.js';
import type { Input } from './sources.js';

export type {
  Classification,
  Damage,
  Hypothesis,
  Info,
  Method,
  ModelInfo,
  Options,
  Progress,
  Selection,
  Stage,
  Timing,
  Trace,
  Verification,
} from '../wasm/single/shapevote.js';
export { Classifier, type ClassifyOptions, type ModelChoice } from './classifier.js';
export type { Control } from './queue.js';
export type * from './results.js';
export { type Input, MODEL_NAMES, type ModelName, type ModelSource, type Points } from './sources.js';

let shared: Classifier | undefined;

/** Says what a 3D file shows. The first call starts a worker and loads the model; later calls reuse them. */
export function classify(input: Input, options?: ClassifyOptions): Promise<Answer> {
  shared ??= new Classifier();
  return shared.classify(input, options);
}
