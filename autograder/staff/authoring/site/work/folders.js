// Each Web Worker has files of its own. This copies folders between them, as lists of {path, time, data}.

export function readTree(FS, path, entries = []) {
  const details = FS.lstat(path);
  if (FS.isDir(details.mode)) {
    entries.push({ path });
    for (const name of FS.readdir(path)) {
      if (name !== "." && name !== "..") readTree(FS, `${path}/${name}`, entries);
    }
  } else if (FS.isFile(details.mode)) {
    entries.push({ path, time: Number(details.mtime), data: FS.readFile(path) });
  }
  return entries;
}

/** Files keep their times, because bytecode is valid only for a source with the time that it names. */
export function writeTree(FS, entries) {
  for (const { path, time, data } of entries) {
    FS.mkdirTree(data ? path.slice(0, path.lastIndexOf("/")) : path);
    if (data) {
      FS.writeFile(path, data, { canOwn: true });
      FS.utime(path, time, time);
    }
  }
}

/** Counts the changes to files, so that the scratch folder is copied only when it may have changed. */
export class Changes {
  count = 0;

  constructor(FS) {
    this.FS = FS;
    for (const name of ["write", "truncate", "mknod", "rename", "unlink", "rmdir"]) {
      const usual = FS[name];
      FS[name] = (...parameters) => {
        if (!parameters[0]?.path?.startsWith("/dev/")) this.count += 1;
        return usual.apply(FS, parameters);
      };
    }
  }
}

/** One side of a folder that two workers share. They take turns, and each sends its changes with its messages. */
export class SharedFolder {
  #seen = -1;

  constructor(changes, path) {
    this.changes = changes;
    this.path = path;
  }

  /** The folder's contents, or nothing if the other side has them already. */
  outgoing() {
    if (this.#seen === this.changes.count) return undefined;
    const entries = readTree(this.changes.FS, this.path);
    this.#seen = this.changes.count;
    return entries;
  }

  incoming(entries) {
    if (!entries) return;
    const { FS } = this.changes;
    const isFile = new Map(entries.map(({ path, data }) => [path, Boolean(data)]));
    FS.mkdirTree(this.path);
    for (const { path, data } of readTree(FS, this.path).reverse()) {
      if (isFile.get(path) !== Boolean(data)) FS[data ? "unlink" : "rmdir"](path);
    }
    writeTree(FS, entries);
    this.#seen = this.changes.count;
  }
}
