import type { StepId } from '../state/settings.js';
import { breakIt } from './break.js';
import { cleaning } from './cleaning.js';
import { descriptor } from './descriptor.js';
import { learned } from './learned.js';
import { points } from './points.js';
import { scene } from './scene.js';
import type { Step } from './step.js';
import { verification } from './verification.js';
import { votes } from './votes.js';

export const STEPS: Record<StepId, Step> = {
  points,
  descriptor,
  votes,
  cleaning,
  verification,
  learned,
  break: breakIt,
  scene,
};
