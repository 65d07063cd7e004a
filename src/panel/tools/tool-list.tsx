import type { DocumentView, ToolView } from '../../protocol/panel-state';
import { Badge, RiskBadge } from '../kit/badges';
import { formatNumber } from '../kit/format';
import { usePaged } from '../kit/paged';
import { Disclosure } from '../kit/section';
import { ToolName } from '../kit/site-text';
import { t } from '../kit/text';
import { ToolDetails } from './tool-details';

const FIRST_TOOLS = 100;

export function ToolList({ title, tools, document }: { title: string; tools: ToolView[]; document: DocumentView }) {
  const [shown, more] = usePaged(tools, FIRST_TOOLS);
  if (tools.length === 0) return null;
  return (
    <div>
      <div class="spread">
        <h2 class="section-title">{title}</h2>
        <span class="muted small">{formatNumber(tools.length)}</span>
      </div>
      <ul class="list compact">
        {shown.map((tool) => (
          <li key={tool.name}>
            <Disclosure summary={<Summary tool={tool} />}>
              <ToolDetails tool={tool} document={document} />
            </Disclosure>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}

function Summary({ tool }: { tool: ToolView }) {
  return (
    <span class="tool-summary">
      <span class="row">
        <ToolName name={tool.name} />
        {tool.form && <Badge tone="neutral">{t('tools_form')}</Badge>}
        {tool.listing === 'denied' && <Badge tone="danger">{t('tools_denied')}</Badge>}
        {tool.change && (
          <Badge tone={tool.change === 'material' ? 'warn' : 'neutral'}>{t(`tools_${tool.change}`)}</Badge>
        )}
        {tool.signals.some(({ type }) => type !== 'definition.changed') && (
          <Badge tone="danger">{t('tools_flagged')}</Badge>
        )}
      </span>
      <RiskBadge risk={tool.risk} />
    </span>
  );
}
