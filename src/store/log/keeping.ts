import { DEFAULT_KEEPING, type Keeping, keepingSchema } from '../../audit/keeping';
import type { Database } from '../database';
import type { Alongside } from './commit';

export const KEEPING = 'keeping';

export async function readKeeping(db: Database): Promise<Keeping> {
  const row = await db.settings.get(KEEPING);
  return row ? keepingSchema.parse(row.value) : DEFAULT_KEEPING;
}

export function writeKeeping(value: Keeping): Alongside {
  return {
    tables: ['settings'],
    write: (transaction) => transaction.objectStore('settings').put({ name: KEEPING, value }),
  };
}
