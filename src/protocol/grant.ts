import { z } from 'zod';

const path = z.string().startsWith('/').max(500);
const amount = z.number().nonnegative();

/** Each term narrows the grant; with none it holds always. */
export const grantTermsSchema = z.strictObject({
  uses: z.int().min(1).max(100_000).optional(),
  minutes: z.int().min(1).max(525_600).optional(),
  thisTab: z.literal(true).optional(),
  /** Only calls of the agent with this paired name. */
  agent: z.string().max(40).optional(),
  /** Arguments, by JSON Pointer, that must have exactly these values. */
  values: z
    .array(z.strictObject({ path, value: z.union([z.string().max(2000), z.number(), z.boolean(), z.null()]) }))
    .max(50)
    .optional(),
  /** A numeric argument with a ceiling for each call, for all calls together, or both. */
  amount: z.strictObject({ path, each: amount.optional(), total: amount.optional() }).optional(),
});
export type GrantTerms = z.infer<typeof grantTermsSchema>;

/** Without `minutes` it holds always. */
export const trustTermsSchema = grantTermsSchema.pick({ minutes: true });
export type TrustTerms = z.infer<typeof trustTermsSchema>;

/** The person's leave for data of the site `from` to go to the site `to` without asking. `origin` is the page on which it was given. */
export type Trust = { id: string; from: string; to: string; origin: string; terms: TrustTerms; givenAt: number };

export type GrantView = {
  id: string;
  origin: string;
  topOrigin: string;
  tool: string;
  /** The operations that it lets the tool run. The first release stored none. */
  operations?: string[];
  terms: GrantTerms;
  givenAt: number;
  used: number;
  spent: number;
  /** How many of its uses the site refused or failed. They stay counted. */
  refused?: number;
};

/** Why a grant for this tool did not answer a call. `not_grantable`: the call asks for more than its risk class. */
export type GrantMiss =
  | 'not_grantable'
  | 'definition_changed'
  | 'used_up'
  | 'expired'
  | 'other_tab'
  | 'other_agent'
  | 'other_operation'
  | 'other_values'
  | 'amount_unreadable'
  | 'over_amount'
  | 'over_total';
