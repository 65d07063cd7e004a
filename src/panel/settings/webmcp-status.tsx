import { Notice } from '../kit/notice';
import { rich, t } from '../kit/text';

const FLAG = 'chrome://flags/#enable-webmcp-testing';

/** The panel has the API only if the whole browser does. A site can still have it by origin trial or polyfill. */
export function WebMcpStatus() {
  if ('modelContext' in document) return <Notice tone="good">{t('settings_webmcp_on')}</Notice>;
  return <Notice tone="info">{rich('settings_webmcp_off', <code>{FLAG}</code>)}</Notice>;
}
