import { DEFAULT_KEEPING, type Keeping, keepingSchema } from '../../audit/keeping';
import type { Database } from '../database';

export const KEEPING = 'keeping';

export async function readKeeping(db: Database): Promise<Keeping> {
  const row = await db.direct.get('settings', KEEPING);
  return row ? keepingSchema.parse(row.value) : DEFAULT_KEEPING;
}
