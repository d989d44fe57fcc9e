// Builds the service worker last, with the list of the site's files and a version that follows their contents.

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import type { Plugin } from 'vite';

export function serviceWorker(): Plugin {
  return {
    name: 'service-worker',
    async writeBundle({ dir = 'dist' }) {
      const assets = readdirSync(join(dir, 'assets')).map((name) => `assets/${name}`);
      // Asset names carry their own hashes.
      const hash = createHash('sha256')
        .update(readFileSync(join(dir, 'index.html')))
        .update(assets.join());
      await build({
        entryPoints: ['src/service-worker/index.ts'],
        outfile: join(dir, 'service-worker.js'),
        define: { ASSETS: JSON.stringify(assets), VERSION: JSON.stringify(hash.digest('hex').slice(0, 12)) },
      });
    },
  };
}
