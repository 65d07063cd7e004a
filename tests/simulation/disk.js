const KEYS = {
  events: ({ seq }) => seq,
  definitions: ({ digest, origin }) => [digest, origin],
  pins: ({ origin, name }) => [origin, name],
  grants: ({ id }) => id,
  rulesets: ({ version }) => version,
  rulesetHistory: ({ time, version }) => [time, version],
  sealed: ({ name }) => name,
  settings: ({ name }) => name,
  rulesInForce: undefined,
  logState: undefined,
};

/**
 * As much of Dexie and IndexedDB as a call needs. A write reaches the disk in one step and the worker hears of it in
 * the next. A stop before the first may or may not keep it from the disk.
 */
export function createDisk(scheduler, random) {
  const tables = Object.fromEntries(Object.keys(KEYS).map((name) => [name, new Map()]));
  const rows = (name) => [...tables[name].values()];
  const put = (name, row, key = KEYS[name](row)) => tables[name].set(`${key}`, row);

  function remove(name, keyOrRange) {
    const keys = typeof keyOrRange === 'string' ? [keyOrRange] : [...tables[name].keys()].filter(keyOrRange.includes);
    for (const key of keys) tables[name].delete(key);
  }

  function open(worker) {
    const later = (work) => scheduler.post('disk', worker, work);
    const read = (find) => new Promise((resolve) => later(() => resolve(find())));

    function write(changes, done, failed) {
      scheduler.post('disk', undefined, () => {
        worker.losesWrites ||= worker.isStopped && random() < 0.5;
        if (worker.losesWrites) return;
        const fault = disk.fault;
        if (!fault) for (const change of changes) change();
        if (!worker.isStopped) scheduler.post('disk replies', worker, () => (fault ? failed(fault) : done()));
      });
    }
    const written = (...changes) => new Promise((resolve, reject) => write(changes, resolve, reject));

    function transaction() {
      const changes = [];
      const made = {
        objectStore: (name) => ({
          put: (row, key) => changes.push(() => put(name, row, key)),
          delete: (key) => changes.push(() => remove(name, key)),
          add: (row) =>
            changes.push(() => {
              if (name === 'events' && tables.events.has(`${row.seq}`)) throw new Error('The chain has forked.');
              put(name, row);
            }),
        }),
        commit: () => write(changes, made.oncomplete, (error) => Object.assign(made, { error }).onabort()),
      };
      return made;
    }

    const table = (name) => ({
      get: (key) => read(() => tables[name].get(`${key}`)),
      bulkGet: (keys) => read(() => keys.map((key) => tables[name].get(`${key}`))),
      toArray: () => read(() => rows(name)),
      toCollection: () => ({ last: () => read(() => rows(name).at(-1)) }),
      where: (field) => ({
        startsWith: (prefix) => ({
          toArray: () => read(() => rows(name).filter((row) => row[field].startsWith(prefix))),
        }),
        below: (limit) => ({
          toArray: () =>
            read(() =>
              rows(name)
                .filter((row) => row[field] < limit)
                .sort((a, b) => (a[field] < b[field] ? -1 : 1)),
            ),
        }),
      }),
      put: (row) => written(() => put(name, row)),
      delete: (key) => written(() => tables[name].delete(`${key}`)),
    });
    const connection = { transaction };
    return {
      backendDB: () => connection,
      hasBeenClosed: () => false,
      ...Object.fromEntries(Object.keys(KEYS).map((name) => [name, table(name)])),
    };
  }

  /** While `fault` is set, every write fails with it. */
  const disk = { open, rows, put, remove, fault: undefined };
  return disk;
}
