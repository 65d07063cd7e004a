export const REQUEST_MINUTES = [5, 15, 60, 480, 1440] as const;

/** The person's choices that hold for all sites. */
export type Preferences = {
  /** `unasked`: off, in an install from before there was a hold, until the person has answered the offer. */
  hold: 'on' | 'off' | 'unasked';
  /** How long a request waits. */
  requestMinutes: number;
};
