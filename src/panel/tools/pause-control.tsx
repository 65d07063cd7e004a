import { isOpaque } from '../../protocol/tool';
import { TrustedButton } from '../kit/buttons';
import { formatMinutes } from '../kit/format';
import { Disclosure } from '../kit/section';
import { send } from '../kit/send';
import { panelState } from '../kit/state';
import { t } from '../kit/text';

const MINUTES = [15, 60, undefined];

/** A pause that is in force shows in the banner above every view, with its Resume. */
export function PauseControl({ origin }: { origin: string }) {
  const state = panelState.value;
  if (!state || isOpaque(origin) || state.pauses.some((pause) => pause.origin === origin)) return null;
  return (
    <Disclosure summary={t('tools_pause')}>
      <p class="muted">{t(state.managed ? 'tools_pause_managed' : 'tools_pause_hint')}</p>
      {!state.managed && (
        <div class="row">
          {MINUTES.map((minutes) => (
            <TrustedButton key={minutes} onPress={() => send({ type: 'pause_site', origin, minutes })}>
              {minutes ? formatMinutes(minutes) : t('tools_pause_open')}
            </TrustedButton>
          ))}
        </div>
      )}
    </Disclosure>
  );
}
