// Bundles the npm package. Its worker becomes one file with no imports, which every bundler can carry along.

import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

rmSync('package/dist', { recursive: true, force: true });
await build({
  entryPoints: { index: 'package/src/index.ts', worker: 'package/src/worker/index.ts' },
  outdir: 'package/dist',
  bundle: true,
  format: 'esm',
  target: 'es2022',
  plugins: [
    {
      name: 'own-thread-starter',
      setup: (bundler) =>
        bundler.onResolve({ filter: /workerHelpers\.js$/ }, () => ({
          path: resolve('package/src/worker/pool.ts'),
        })),
    },
  ],
});
execFileSync('tsc', ['--project', 'package'], { stdio: 'inherit' });
cpSync('public/models', 'package/dist/models', { recursive: true });
cpSync('../LICENSE', 'package/LICENSE');
cpSync('../docs/npm.md', 'package/README.md');
