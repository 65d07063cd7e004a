import { z } from 'zod';

const path = z.string().startsWith('/').max(500);
const amount = z.number().nonnegative();

/** Each term narrows the grant; with none it holds always. */
export const grantTermsSchema = z.strictObject({
  uses: z.int().min(1).max(100_000).optional(),
  minutes: z.int().min(1).max(525_600).optional(),
  thisTab: z.literal(true).optional(),
  /** Arguments, by JSON Pointer, that must have exactly these values. */
  values: z
    .array(z.strictObject({ path, value: z.union([z.string().max(2000), z.number(), z.boolean(), z.null()]) }))
    .max(50)
    .optional(),
  /** A numeric argument with a ceiling for each call, for all calls together, or both. */
  amount: z.strictObject({ path, each: amount.optional(), total: amount.optional() }).optional(),
});
export type GrantTerms = z.infer<typeof grantTermsSchema>;

export type GrantView = {
  id: string;
  origin: string;
  topOrigin: string;
  tool: string;
  terms: GrantTerms;
  givenAt: number;
  used: number;
  spent: number;
};

/** Why a grant for this tool did not answer a call. `not_grantable`: the call asks for more than its risk class. */
export type GrantMiss =
  | 'not_grantable'
  | 'definition_changed'
  | 'used_up'
  | 'expired'
  | 'other_tab'
  | 'other_values'
  | 'amount_unreadable'
  | 'over_amount'
  | 'over_total';
