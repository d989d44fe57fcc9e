// The page's side of the service worker.

const RELOADED = 'shapevote-reloaded';
const REGISTRATION_WAIT_MS = 3000;

async function activeWorker(): Promise<ServiceWorker | null> {
  await navigator.serviceWorker.register('./service-worker.js');
  return (await navigator.serviceWorker.ready).active;
}

/**
 * Where the host sends no isolation headers, reloads under the service worker, which adds them.
 * Tries once a tab, and returns whether the page is being reloaded.
 */
export async function reloadForThreads(): Promise<boolean> {
  try {
    if (crossOriginIsolated) {
      sessionStorage.removeItem(RELOADED);
      return false;
    }
    if (sessionStorage.getItem(RELOADED) || navigator.serviceWorker.controller) return false;
    sessionStorage.setItem(RELOADED, 'yes');
    const timeout = new Promise<null>((resolve) => setTimeout(resolve, REGISTRATION_WAIT_MS, null));
    if (!(await Promise.race([activeWorker(), timeout]))) return false;
    // After a plain reload Chromium keeps this empty document in its back-forward cache, and shows it on the
    // next one. Going to another address avoids that, and the settings drop the unknown parameter again.
    const address = new URL(location.href);
    address.searchParams.append('reloaded', '');
    location.replace(address);
    return true;
  } catch {
    // No storage or no service workers: one thread will do.
    return false;
  }
}

export async function keepForOffline(): Promise<void> {
  // Without a service worker the page simply needs the network.
  const worker = await activeWorker().catch(() => null);
  worker?.postMessage('keep');
}
