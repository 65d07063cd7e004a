import type { Database } from '../../store/database';
import { DEFAULT_KEEPING, type Keeping, keepingSchema } from '../format/keeping';

export const KEEPING = 'keeping';

export async function readKeeping(db: Database): Promise<Keeping> {
  const row = await db.settings.get(KEEPING);
  return row ? keepingSchema.parse(row.value) : DEFAULT_KEEPING;
}
