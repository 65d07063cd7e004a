/** The keys of `locales/en/*.json`, one line for each file. A key starts with its file's subject. */
export type TextKey =
  | keyof typeof import('../../../locales/en/activity.json')
  | keyof typeof import('../../../locales/en/agents.json')
  | keyof typeof import('../../../locales/en/forwarding.json')
  | keyof typeof import('../../../locales/en/learning.json')
  | keyof typeof import('../../../locales/en/kit.json')
  | keyof typeof import('../../../locales/en/passkey.json')
  | keyof typeof import('../../../locales/en/approvals.json')
  | keyof typeof import('../../../locales/en/tools.json')
  | keyof typeof import('../../../locales/en/settings.json')
  | keyof typeof import('../../../locales/en/shell.json')
  | keyof typeof import('../../../locales/en/status.json')
  | keyof typeof import('../../../locales/en/rules.json')
  | keyof typeof import('../../../locales/en/extension.json');
