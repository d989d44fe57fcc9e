// The browser's part of scripts/bench, and the report on all three.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchChromium } from './browser.js';
import { median } from './median.js';
import { serve } from './serve.js';

const [folder = '', format] = process.argv.slice(2);
const read = (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const native: { files: string[]; ms: number[]; labels: string[] } = read('native.json');
const pcl: Record<'normals' | 'shot' | 'match', number[]> & { words: number } = read('pcl.json');

const WARM_UPS = 20;

const site = await serve('package');
const browser = await launchChromium();
const answers: { label: string; ms: number; threads: number }[] = [];
try {
  const page = await browser.newPage();
  await page.goto(`${site.url}package.json`);
  for (const file of [...native.files.slice(0, WARM_UPS), ...native.files]) {
    const answer = await page.evaluate(
      async (module, base64) => {
        const { classify }: typeof import('shapevote') = await import(module);
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        // Timed by the caller, so that the trip to the worker and back counts.
        const started = performance.now();
        const { label, threads } = await classify(bytes);
        return { label, threads, ms: performance.now() - started };
      },
      `${site.url}dist/index.js`,
      readFileSync(file, 'base64'),
    );
    answers.push(answer);
  }
} finally {
  await browser.close();
  site.close();
}

const timed = answers.slice(-native.files.length);
const round = (ms: number) => Number(ms.toFixed(2));
const medians = {
  pcl_ms: round(
    median(pcl.normals.map((ms, index) => ms + (pcl.shot[index] ?? 0) + (pcl.match[index] ?? 0))),
  ),
  native_ms: round(median(native.ms)),
  browser_ms: round(median(timed.map(({ ms }) => ms))),
};
const stages = (['normals', 'shot', 'match'] as const).map(
  (stage) => `${stage} ${median(pcl[stage]).toFixed(1)}`,
);
const agreeing = timed.filter(({ label }, index) => label === native.labels[index]).length;
const row = (name: string, ms: number) => `${name.padEnd(9)} ${ms.toFixed(2).padStart(8)} ms`;
const lead = (ms: number) => `${(medians.pcl_ms / ms).toFixed(1)} times as fast`;

(format === 'json' ? console.error : console.log)(`Median of ${timed.length} shapes, one at a time
${row('PCL', medians.pcl_ms)}  ${stages.join(', ')}; ${pcl.words} words
${row('native', medians.native_ms)}  ${lead(medians.native_ms)}
${row('Chromium', medians.browser_ms)}  ${lead(medians.browser_ms)}, on ${timed[0]?.threads} threads; ${agreeing} labels equal the native ones`);
if (format === 'json') console.log(JSON.stringify(medians));
