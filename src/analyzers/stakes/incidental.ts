import { wordsIn } from '../words';

/** When a record was last changed is not among these. */
const ABOUT_THE_READING =
  /^(now|ts|timestamp|nonce|\w*[cx]srf\w*|authenticity_token|took|elapsed|latency|uptime|as_?of|ttl|expires_?in\w*|\w*countdown\w*|\w*(seconds|minutes|time)_?(left|remaining)|(server|current|response|query)_?(time|date)|(request|trace|correlation|span)_?id|(generated|fetched|retrieved|checked|queried|served|requested|read)(_?(at|on|time))?)(_?ms)?$/;
const ADVERT =
  /^(ads?|advert\w*|sponsor\w*|banners?|promos?|promotions?|upsells?|recommend\w*|suggest\w*|viewers)(_(text|message|products|items))?$/;

/** Whether a member of a result is about the reading itself, or is an advert that came with it. */
export function isIncidental(key: string): boolean {
  const name = wordsIn(key).join('_');
  return ABOUT_THE_READING.test(name) || ADVERT.test(name);
}
