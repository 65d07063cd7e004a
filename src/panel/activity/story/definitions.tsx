import { DiffView } from '../../kit/diff-view';
import { Disclosure } from '../../kit/section';
import { SiteText } from '../../kit/site-text';
import { t } from '../../kit/text';
import { RawJson } from '../../kit/value-view';
import { useRead } from '../source';
import { Stored } from './stored';

type Props = { digest: string; origin: string };

function useDefinitions(origin: string, ...digests: string[]) {
  return useRead(({ db }) => db.definitions.bulkGet(digests.map((digest) => [digest, origin])), [origin, ...digests]);
}

export function Definition({ digest, origin }: Props) {
  return (
    <Stored query={useDefinitions(origin, digest)} missing={t('activity_definition_gone')}>
      {([row]) =>
        row && (
          <div class="stack tight">
            <p class="muted small">{t('approvals_site_says')}</p>
            <SiteText text={row.definition.description} block />
            <Disclosure summary={t('tools_definition')}>
              <RawJson value={row.definition} />
            </Disclosure>
          </div>
        )
      }
    </Stored>
  );
}

export function DefinitionDiff({ digest, previous, origin }: Props & { previous: string }) {
  return (
    <Stored query={useDefinitions(origin, previous, digest)} missing={t('activity_definition_gone')}>
      {([before, after]) => before && after && <DiffView before={before.definition} after={after.definition} />}
    </Stored>
  );
}
