import { useMemo, useState } from 'preact/hooks';
import { describeListing } from '../../policy/describe';
import { parseOriginPattern } from '../../policy/origin-pattern';
import type { Policy } from '../../policy/policy';
import type { Listing, Ruleset } from '../../policy/ruleset';
import { TrustedButton } from '../kit/buttons';
import { TextField } from '../kit/fields';
import { send } from '../kit/send';
import { t } from '../kit/text';
import { ChangePreview } from './preview/change-preview';
import { namesIn } from './rule-form';
import { SentenceList } from './sentence-list';

export function Allowlist({ policy }: { policy: Policy }) {
  const { own } = policy;
  const { mode, allowlist } = own.ruleset;
  const [sites, setSites] = useState('');
  const [error, setError] = useState<string>();
  const isOn = mode === 'allowlist';
  const publish = (part: Partial<Ruleset>, done: string) =>
    send({ type: 'publish_ruleset', ruleset: { ...own.ruleset, ...part }, basedOn: own.version, cause: 'edit' }, done);

  async function add(): Promise<void> {
    const origins = namesIn(sites);
    const isValid = origins?.every(parseOriginPattern);
    setError(isValid ? undefined : t('rules_error_site'));
    if (!origins || !isValid) return;
    const listed = allowlist.flatMap((listing) => (listing.tools ? [] : listing.origins));
    const added = [...new Set(origins)]
      .filter((origin) => !listed.includes(origin))
      .map((origin) => ({ origins: [origin] }));
    if (
      (
        await publish(
          { allowlist: [...allowlist, ...added] },
          t(isOn ? 'rules_saved_block' : 'rules_allowlist_added_off'),
        )
      ).ok
    )
      setSites('');
  }

  function removeButton(listing: Listing, id: string) {
    const rest = allowlist.filter((other) => other !== listing);
    return (
      <TrustedButton kind="link" aria-describedby={id} onPress={() => publish({ allowlist: rest }, t('rules_removed'))}>
        {t('rules_remove')}
      </TrustedButton>
    );
  }

  const toggled = useMemo((): Ruleset => ({ ...own.ruleset, mode: isOn ? 'blocklist' : 'allowlist' }), [own]);
  const toggle = () => publish(toggled, t(`rules_mode_${toggled.mode}`));
  return (
    <>
      <p class="muted">{t('rules_allowlist_hint')}</p>
      <SentenceList items={allowlist} describe={describeListing} action={removeButton} />
      <TextField
        label={t('rules_allowlist_site')}
        placeholder="example.com"
        value={sites}
        onChange={setSites}
        error={error}
      />
      <div class="row">
        <TrustedButton onPress={add}>{t('rules_allowlist_add')}</TrustedButton>
        <TrustedButton onPress={toggle}>{t(isOn ? 'rules_allowlist_stop' : 'rules_allowlist_start')}</TrustedButton>
      </div>
      <h3 class="small">{t(isOn ? 'rules_allowlist_stop_preview' : 'rules_allowlist_start_preview')}</h3>
      <ChangePreview policy={policy} next={toggled} cause="edit" />
    </>
  );
}
