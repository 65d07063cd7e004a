import type { Json } from '../../protocol/json';
import type { Word } from '../risk/words';

/** One field of an input, with its value. */
export type Setting = {
  field: string;
  value: Json;
  /** The words of the tool's name. */
  tool: Word[];
  /** The tool only reads or shows, so a state among its arguments is a filter. */
  looks: boolean;
  /** The schema lists the values that a field of this name may have. */
  isListed: boolean;
};
