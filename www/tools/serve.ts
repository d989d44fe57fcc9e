// A static file server on the loopback address.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export interface Site {
  url: string;
  close(): void;
}

interface Hosting {
  port?: number;
  /** The path under which the folder appears, with a slash at each end. */
  base?: string;
  /** Whether to send the headers that allow threads. */
  isolated?: boolean;
  onRequest?: (path: string) => void;
}

export async function serve(folder: string, hosting: Hosting = {}): Promise<Site> {
  const { port = 0, base = '/', isolated = true, onRequest } = hosting;
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(base)) return void response.writeHead(404).end();
    request.url = request.url.slice(base.length - 1);
    onRequest?.(request.url);
    if (isolated) response.setHeaders(new Headers(ISOLATION_HEADERS));
    files(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
