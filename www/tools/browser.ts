// Starts the machine's own Chromium or Firefox, headless.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer, { type Browser } from 'puppeteer-core';

/** A loaded machine is slow, and slowness is no failure. */
export const PATIENCE_MS = 180_000;

function findProgram(setting: string, names: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const program = process.env[setting] ?? candidates.find(existsSync);
  if (!program) throw new Error(`${names[0]} is not on PATH; set ${setting} to its location`);
  return program;
}

export function launchChromium(extraArguments: string[] = []): Promise<Browser> {
  return puppeteer.launch({
    executablePath: findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
    args: [
      '--disable-component-update',
      '--disable-quic',
      '--enable-unsafe-swiftshader',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...extraArguments,
    ],
    timeout: PATIENCE_MS,
  });
}

export function launchFirefox(): Promise<Browser> {
  const executablePath = findProgram('FIREFOX', ['firefox', 'firefox-esr']);
  return puppeteer.launch({ browser: 'firefox', executablePath, timeout: PATIENCE_MS });
}
