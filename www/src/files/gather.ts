// Collects the files of a drop or a picker, folders included.

export interface Entry {
  file: File;
  /** From the dropped folder down, with slashes. */
  path: string;
}

/** What operating systems and exporters leave beside shapes. */
const CLUTTER = /(^|\/)(\.|__MACOSX\/|thumbs\.db$|desktop\.ini$)|\.(mtl|png|jpe?g|md)$/i;

/** Clutter is only skipped inside folders: a file that was chosen by itself deserves an answer or an error. */
function tidy(entries: Entry[]): Entry[] {
  return entries
    .filter(({ path }) => !(path.includes('/') && CLUTTER.test(path)))
    .sort((a, b) => a.path.localeCompare(b.path, undefined, { numeric: true }));
}

async function walk(entry: FileSystemEntry): Promise<Entry[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A reader hands out at most a hundred entries a call.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return (await Promise.all(children.map(walk))).flat();
    children.push(...batch);
  }
}

export async function fromDrop({ items }: DataTransfer): Promise<Entry[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return walk(entry);
    const file = item.getAsFile();
    return file ? [{ file, path: file.name }] : [];
  });
  return tidy((await Promise.all(found)).flat());
}

export function fromPicker(input: HTMLInputElement): Entry[] {
  const entries = [...(input.files ?? [])].map((file) => ({
    file,
    path: file.webkitRelativePath || file.name,
  }));
  // So that the same file can be picked again.
  input.value = '';
  return tidy(entries);
}

/** Groups entries by the folder that holds them, looking past `train` and leaving out `test`. */
export function byFolder(entries: Entry[]): Map<string, File[]> {
  const groups = new Map<string, File[]>();
  for (const { file, path } of entries) {
    const folders = path.split('/').slice(0, -1);
    if (folders.length > 1 && folders.at(-1) === 'test') continue;
    const label = folders.findLast((name) => name !== 'train') ?? '';
    groups.set(label, [...(groups.get(label) ?? []), file]);
  }
  return groups;
}
