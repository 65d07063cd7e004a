/**
 * An export reads in many transactions, and a removal between two of them would leave a gap that the export cannot
 * account for. So exports share this lock and a removal takes it alone. Node has no locks, and no second realm.
 */
export function withRemovalLock<T>(options: LockOptions, work: () => Promise<T>): Promise<T> {
  const locks = globalThis.navigator?.locks;
  return locks ? locks.request('hatchway-log-removal', options, work) : work();
}
